"""No subagent loses a skill that it preloads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.authoring.preloading import answers_to, candidates, declared_name, may_preload, wanted_names
from agentreads.model.load import Load
from agentreads.text.wording import excerpt

if TYPE_CHECKING:
    from agentreads.analysis.gate.trial import Comparison, Trial


def lost_preloads(trial: Trial) -> Iterator[Harm]:
    for each in trial.distinct_in_skills:
        yield from _lost(trial, trial.who(each), [each.before], [each.after])
    for agent, before, after in trial.plugins_with_subagents:
        yield from _lost(trial, (agent.title,), before, after)


def withdraws_a_skill(trial: Trial, each: Comparison) -> bool:
    """A name by which a subagent could preload one of the changed skills is gone."""
    if not each.is_reached or not each.agent.subagents:
        return False
    paths = set(filter(trial.after.changes, each.before.skills.paths))
    return bool(paths and _names(each.before, paths) - _names(each.after, set(map(trial.after.destination, paths))))


def _names(load: Load, paths: set[str]) -> set[str]:
    own = (s for s in candidates(load.skills) if s.reading and s.reading.source and s.reading.source.path in paths)
    return {name for skill in own if may_preload(skill) for name in (skill.name, declared_name(skill)) if name}


def _lost(trial: Trial, who: tuple[str], before: Sequence[Load], after: Sequence[Load]) -> Iterator[Harm]:
    """Of the names that a subagent asks for both before and after."""
    asked = {(trial.after.destination(path), name) for path, _, name in _asked(before)}
    for path, subagent, name in _asked(after):
        if (path, name) in asked and not _preloads(after, name) and _preloads(before, name):
            text = f'start the subagent "{excerpt(subagent)}" without the skill "{excerpt(name)}"'
            yield Harm(HarmKind.TEXT_LOST, text, who)


def _asked(loads: Sequence[Load]) -> Iterator[tuple[str, str, str]]:
    """A subagent's file, its name, and a skill's name."""
    for one, definition in (each for load in loads for each in load.subagents.defined):
        if one.is_listed and one.source:
            yield from ((one.source.path, one.name, name) for name in wanted_names(definition))


def _preloads(loads: Sequence[Load], name: str) -> bool:
    return any(may_preload(skill) and answers_to(skill, name) for load in loads for skill in candidates(load.skills))
