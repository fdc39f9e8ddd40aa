"""The last line of a text format: which agents were checked for, why, and how to name others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from agentreads.agents import AGENTS
from agentreads.analysis.projects.audience import NAMED, Audience
from agentreads.analysis.projects.project import Project, audience_of
from agentreads.cli.colour import Colour, painter
from agentreads.cli.output import inert
from agentreads.files.snapshot import Snapshot
from agentreads.text.wording import listed, printable

_HOW = "with --agent, or with agents = [...] in agentreads.toml."


def closing_line(fs: Snapshot, projects: Sequence[Project]) -> str:
    return closing_line_for([audience_of(fs, project) for project in reversed(projects)])


def closing_line_for(audiences: Sequence[Audience]) -> str:
    in_use = {name: why for audience in audiences for name, why in audience.in_use.items()}
    likely = {name: why for audience in audiences for name, why in audience.likely.items() if name not in in_use}
    if not in_use:
        titles = listed([agent.title for agent in AGENTS if not agent.needs_use])
        line = f"Checked for {titles} alike, since no agent's traces were found. Name yours {_HOW}"
    else:
        softly = f", and less strictly for {_with_reasons(likely)}" if likely else ""
        line = f"Checked for {_with_reasons(in_use)}{softly}. Name others {_HOW}"
    return inert(painter()(printable(line), Colour.DIM))


def _with_reasons(reasons: Mapping[str, str]) -> str:
    own = [(agent.title, reasons[agent.name]) for agent in AGENTS if agent.name in reasons]
    if all(why == NAMED for _, why in own):
        return f"{listed([title for title, _ in own])}, as {NAMED}"
    return listed([f"{title} ({why if why == NAMED else f'found {why}'})" for title, why in own])
