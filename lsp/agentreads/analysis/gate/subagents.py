"""No agent loses a subagent, no subagent loses a skill, and no two subagents come to share a name."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.launches.publishing import published_around, published_loads
from agentreads.authoring.preloading import answers_to, candidates, may_preload, wanted_names
from agentreads.files.paths import parent
from agentreads.model.agent import Agent
from agentreads.model.load import Load
from agentreads.model.subagent import SubagentSet
from agentreads.text.wording import excerpt


def lost_subagents(trial: Trial) -> Iterator[Harm]:
    seen: set[object] = set()
    launched = ((trial.who(each), each.before.subagents, each.after.subagents) for each in trial.comparisons)
    for who, before, after in (*launched, *_published(trial)):
        if (before, after) in seen:
            continue
        seen.add((before, after))
        rivals = _rivals(after) - _rivals(before)
        for name in sorted(rivals):
            yield Harm(HarmKind.SHARED_NAME, f'give two subagents the name "{excerpt(name)}"')
        kept = {one.source.path for one in after.all if one.source and (one.is_listed or one.name in rivals)}
        for one in before.all:
            path = one.source and trial.after.destination(one.source.path)
            if path and one.is_listed and path not in kept:
                yield Harm(HarmKind.FILE_LOST, f"lose {trial.short(path)}", who)


def lost_preloads(trial: Trial) -> Iterator[Harm]:
    """Of the names that a subagent asks for both before and after."""
    changed = (each for each in trial.comparisons if each.after is not each.before and each.after.subagents.all)
    apart = {(e.before.skills, e.before.subagents, e.after.skills, e.after.subagents): e for e in changed}
    for each in apart.values():
        for one, definition in each.after.subagents.defined:
            path = one.is_listed and one.source and definition.skills and trial.after.origin(one.source.path)
            old = each.before.subagents.at(path) if path else None
            asked = old.definition.skills if old and old.definition and old.is_listed else ()
            for name in wanted_names(definition):
                if name in asked and not _preloads(each.after, name) and _preloads(each.before, name):
                    text = f'start the subagent "{excerpt(one.name)}" without the skill "{excerpt(name)}"'
                    yield Harm(HarmKind.TEXT_LOST, text, trial.who(each))


def _preloads(load: Load, name: str) -> bool:
    return any(may_preload(skill) and answers_to(skill, name) for skill in candidates(load.skills))


def _published(trial: Trial) -> Iterator[tuple[tuple[str], SubagentSet, SubagentSet]]:
    """Those of the plugins around the changed files, before and after."""
    project = trial.project
    around = (job for path in trial.touched for job in published_around(trial.before, project, parent(path)))
    for folder, _ in dict.fromkeys(around):
        before = published_loads(trial.before, project, folder)
        for agent in dict.fromkeys(agent for agent, load in before if load.subagents.defined):
            after = published_loads(trial.after, project, trial.after.destination(folder))
            yield (agent.title,), _together(agent, before), _together(agent, after)


def _together(agent: Agent, loads: tuple[tuple[Agent, Load], ...]) -> SubagentSet:
    return SubagentSet(tuple([one for each, load in loads if each is agent for one in load.subagents.all]))


def _rivals(subagents: SubagentSet) -> set[str]:
    """The names that more than one has."""
    return {one.name for one in subagents.all if one.winner}
