"""One skill as the model meets it: first its entry in the listing, then the message when it runs."""

from __future__ import annotations

from bisect import bisect_right

from agentreads.analysis.arrival import reasons
from agentreads.features.views.page import MarkKind, Page, Preview, line_ends
from agentreads.features.views.places import Location, target_at
from agentreads.features.views.preview import write_entry
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.calls import CAN_RUN, message_of, refusal
from agentreads.loading.skills import body_of
from agentreads.model.agent import Agent, Skills
from agentreads.model.call import Message
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import Skill
from agentreads.text import wording
from agentreads.text.lines import LineIndex

SAMPLE_ARGUMENTS = "sample arguments"


def find_skill(load: Load, path: str) -> Skill | None:
    """The skill whose file has this real path. Of several links to it, one that is listed."""
    found = (s for s in load.skills.skills if s.reading and s.reading.source and s.reading.source.path == path)
    return max(found, key=lambda skill: skill.is_listed, default=None)


def skill_preview(fs: Snapshot, agent: Agent, load: Load, path: str, arguments: str = SAMPLE_ARGUMENTS) -> Preview:
    page = Page()
    skill = find_skill(load, path)
    if agent.skills is None:
        page.mark(MarkKind.NOTE, f"{agent.title}'s skills are not modelled")
    elif skill is None or skill.reading is None or skill.reading.source is None:
        page.mark(MarkKind.NOTE, f"{agent.title} does not find this skill")
    else:
        is_found = find_skill(agent.load(fs, load.launch), path) is not None
        if not is_found:
            page.mark(MarkKind.NOTE, f"{agent.title} does not find this skill here. It is shown as if installed")
        elif skill.plugin and load.launch.plugins:
            page.mark(MarkKind.NOTE, "This skill is part of a plugin. It is shown as if installed")
            is_found = False
        _write_listing_entry(page, agent.skills, load, skill, "In the listing" if is_found else "Once installed")
        if skill.status in CAN_RUN:
            page.write("\n")
            _write_call(page, fs, agent.skills, load.launch, skill, arguments)
    return page.finish(f"skill {wording.excerpt(skill.name)}" if skill else "no such skill")


def _write_listing_entry(page: Page, skills: Skills, load: Load, skill: Skill, heading: str) -> None:
    _, word, reason = reasons.of_skill(load, skill)
    if skill.is_listed:
        page.mark(MarkKind.SKILL, heading + (f" ({reason})" if reason else ""))
        write_entry(page, skills.entry(skill, load.launch.host).lstrip("\n"), skill)
    else:
        page.mark(MarkKind.CUT, f"{word.capitalize()}: {reason}")


def _write_call(page: Page, fs: Snapshot, skills: Skills, launch: Launch, skill: Skill, arguments: str) -> None:
    reading = skill.reading
    if reading is None or reading.source is None:
        return
    if reason := refusal(reading):
        page.mark(MarkKind.CUT, f"The call fails: {reason}")
        return
    message = message_of(fs, skills, launch, skill, wording.printable(arguments))
    label = f'with "{wording.excerpt(arguments)}"' if arguments else "with no arguments"
    page.mark(MarkKind.FILE, f"When it runs, {label}", target_at(reading.source, reading.body_start))
    first_line = page.line
    write_message(page, launch, message)
    if skills.templating:  # Its own words stand before the body, and filling in keeps the lines.
        first_line += line_ends(skills.templating.complete(fs, launch, skill, "").text)
        unfilled = body_of(reading)
    else:
        unfilled = skills.invoke(reading, "$ARGUMENTS")
    _link_body(page, first_line, unfilled, reading.source, reading.body_start)


def write_message(page: Page, launch: Launch, message: Message) -> None:
    """With a mark above each command, and one after the text for each attachment."""
    first_line, lines = page.line, LineIndex(message.text)
    page.write(message.text)
    for slot in message.commands:
        label = f'Runs "{wording.excerpt(slot.value, 60)}", and sends the output in its place'
        page.mark(MarkKind.IMPORT, label, line=first_line + bisect_right(lines.starts, slot.span.start) - 1)
    if message.attached and not message.text.endswith("\n"):
        page.write("\n")
    for path in message.attached:
        page.mark(MarkKind.IMPORT, f"Attached: {reasons.name_from(launch, path)}", Location(path, 0))


def _link_body(page: Page, first_line: int, unfilled: str, source: Source, body_start: int) -> None:
    """Agents put words around the body or trim it, but keep its lines, so we find it in the message."""
    body = source.text[body_start:].strip()
    at = unfilled.rfind(body) if body else -1
    if at >= 0:
        origin = target_at(source, source.text.index(body, body_start))
        page.link(first_line + line_ends(unfilled[:at]), line_ends(body) + 1, origin)
