"""Subagents as the model meets them: the listing, and what one is told when it is started."""

from __future__ import annotations

from agentreads.analysis.arrival.reasons import of_subagent
from agentreads.features.views.page import MarkKind, Page, Preview, line_ends
from agentreads.features.views.places import Location, target_at
from agentreads.model.agent import Agent
from agentreads.model.load import Load
from agentreads.model.subagent import Subagent, SubagentSet
from agentreads.text.wording import count, excerpt


def write_subagents(page: Page, subagents: SubagentSet) -> None:
    if listed := [each for each in subagents.all if each.entry]:
        page.mark(MarkKind.SKILL, f"Subagent listing, {count(len(listed), 'subagent')}")
    for each in listed:
        _write_entry(page, each)


def _write_entry(page: Page, subagent: Subagent) -> None:
    first_line = page.line
    page.write(subagent.entry)
    if subagent.source:
        for line in range(first_line, page.line):
            page.link(line, 1, Location(subagent.source.path))


def subagent_preview(agent: Agent, load: Load, path: str) -> Preview:
    page, subagent = Page(), load.subagents.at(path)
    if subagent is None or subagent.definition is None or subagent.source is None:
        page.mark(MarkKind.NOTE, f"{agent.title} does not find this subagent")
        return page.finish("no such subagent")
    _, word, reason = of_subagent(load.launch, subagent)
    if subagent.is_listed:
        label = "In the listing, once its plugin is installed" if load.launch.plugins else "In the listing"
        page.mark(MarkKind.SKILL, label + (f" ({reason})" if reason else ""))
        _write_entry(page, subagent)
        page.write("\n")
        source, start = subagent.source, subagent.definition.body_start
        body, origin, first_line = source.text[start:].rstrip(), target_at(source, start), page.line
        page.mark(MarkKind.FILE, "Its own instructions, once it is started", origin)
        page.write(f"{body}\n")
        page.link(first_line, line_ends(body) + 1, origin)
    else:
        page.mark(MarkKind.CUT, f"{word.capitalize()}: {reason}")
    return page.finish(f"subagent {excerpt(subagent.name)}")
