"""No agent loses a subagent, and no two subagents come to share a name."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.model.subagent import SubagentSet
from agentreads.text.wording import excerpt


def lost_subagents(trial: Trial) -> Iterator[Harm]:
    seen: set[object] = set()
    for each in trial.comparisons:
        before, after = each.before.subagents, each.after.subagents
        if (before, after) in seen:
            continue
        seen.add((before, after))
        rivals = _rivals(after) - _rivals(before)
        for name in sorted(rivals):
            yield Harm(HarmKind.SHARED_NAME, f'give two subagents the name "{excerpt(name)}"')
        kept = {one.source.path for one in after.all if one.source and one.is_listed}
        for one in before.all:
            if one.is_listed and one.source and one.name not in rivals:
                path = trial.after.destination(one.source.path)
                if path not in kept:
                    yield Harm(HarmKind.FILE_LOST, f"lose {trial.short(path)}", trial.who(each))


def _rivals(subagents: SubagentSet) -> set[str]:
    """The names that more than one has."""
    return {one.name for one in subagents.all if one.winner}
