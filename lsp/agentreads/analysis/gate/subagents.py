"""No agent loses a subagent, and no two subagents come to share a name."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.model.load import Load
from agentreads.model.subagent import SubagentSet
from agentreads.text.wording import excerpt


def lost_subagents(trial: Trial) -> Iterator[Harm]:
    seen: set[object] = set()
    launched = ((trial.who(each), each.before.subagents, each.after.subagents) for each in trial.comparisons)
    published = (((agent.title,), _together(had), _together(gets)) for agent, had, gets in trial.plugins_with_subagents)
    for who, before, after in (*launched, *published):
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


def _together(loads: list[Load]) -> SubagentSet:
    return SubagentSet(tuple([one for load in loads for one in load.subagents.all]))


def _rivals(subagents: SubagentSet) -> set[str]:
    """The names that more than one has."""
    return {one.name for one in subagents.all if one.winner}
