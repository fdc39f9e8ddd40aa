"""Which agents the text format shows, and the line that names the rest."""

from __future__ import annotations

from collections.abc import Sequence

from agentreads.agents import AGENTS
from agentreads.analysis.projects.audience import NAMED, Audience, Use
from agentreads.cli.colour import Colour, painter
from agentreads.model.agent import Agent
from agentreads.model.load import Load, LoaderIssueKind
from agentreads.text.wording import listed


def in_use(audience: Audience, loads: Sequence[tuple[Agent, Load]]) -> tuple[tuple[Agent, Load], ...]:
    """With those that are likely in use, and those that `--plugin` speaks to. All, if none is in use."""
    return tuple(
        (agent, load)
        for agent, load in loads
        if not audience.in_use or audience.use_of(agent.name) is not Use.OTHER or _meets_named_plugin(load)
    )


def _meets_named_plugin(load: Load) -> bool:
    return bool(
        load.launch.plugins and (load.plugins or any(issue.kind is LoaderIssueKind.PLUGIN for issue in load.issues))
    )


def the_rest(audience: Audience, shown: Sequence[Agent]) -> str:
    rest = [agent.title for agent in AGENTS if agent not in shown and audience.use_of(agent.name) is Use.OTHER]
    if not rest:
        return ""
    why = "not named in the settings" if NAMED in audience.in_use.values() else "no traces found"
    return "\n" + painter()(f"Not shown ({why}): {listed(rest)}. See one with --agent.", Colour.DIM) + "\n"
