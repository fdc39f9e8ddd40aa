"""One skill as the model meets it: first its entry in the listing, then the message when it runs."""

from __future__ import annotations

from agentreads.analysis.arrival import reasons
from agentreads.features.views.page import MarkKind, Page, Preview, line_ends
from agentreads.features.views.places import target_at
from agentreads.features.views.preview import write_entry
from agentreads.files.source import Source
from agentreads.model.agent import Agent, Skills
from agentreads.model.load import Load
from agentreads.model.skill import Effect, Reading, Skill, SkillStatus
from agentreads.text import wording

SAMPLE_ARGUMENTS = "sample arguments"

_CAN_RUN = (
    *(SkillStatus.LISTED, SkillStatus.NAME_ONLY, SkillStatus.HIDDEN),
    *(SkillStatus.ON_DEMAND, SkillStatus.OVER_BUDGET),
)


def find_skill(load: Load, path: str) -> Skill | None:
    """The skill whose file has this real path. Of several links to it, one that is listed."""
    found = (s for s in load.skills.skills if s.reading and s.reading.source and s.reading.source.path == path)
    return max(found, key=lambda skill: skill.is_listed, default=None)


def skill_preview(agent: Agent, load: Load, path: str, arguments: str = SAMPLE_ARGUMENTS) -> Preview:
    page = Page()
    skill = find_skill(load, path)
    if agent.skills is None:
        page.mark(MarkKind.NOTE, f"{agent.title} has no skills")
    elif skill is None or skill.reading is None or skill.reading.source is None:
        page.mark(MarkKind.NOTE, f"{agent.title} does not find this skill")
    else:
        _write_listing_entry(page, agent.skills, load, skill)
        if skill.status in _CAN_RUN:
            page.write("\n")
            _write_message(page, agent.skills, skill.reading, skill.reading.source, arguments)
    return page.finish(f"skill {wording.excerpt(skill.name)}" if skill else "no such skill")


def _write_listing_entry(page: Page, skills: Skills, load: Load, skill: Skill) -> None:
    _, word, reason = reasons.of_skill(load, skill)
    if skill.is_listed:
        page.mark(MarkKind.SKILL, "In the listing" + (f" ({reason})" if reason else ""))
        write_entry(page, skills.entry(skill, load.launch.host).lstrip("\n"), skill)
    else:
        page.mark(MarkKind.CUT, f"{word.capitalize()}: {reason}")


def _write_message(page: Page, skills: Skills, reading: Reading, source: Source, arguments: str) -> None:
    limit = reading.size_limit
    if limit and limit.is_over:
        page.mark(MarkKind.CUT, f"The call fails: the skill is over the limit of {limit.amount(limit.limit)}")
        return
    if any(fault.effect is Effect.NOT_RUN for fault in reading.faults):
        page.mark(MarkKind.CUT, "The call fails: the agent refuses this file")
        return
    message = skills.invoke(reading, wording.printable(arguments))
    label = f'with "{wording.excerpt(arguments)}"' if arguments else "with no arguments"
    page.mark(MarkKind.FILE, f"When it runs, {label}", target_at(source, reading.body_start))
    first_line = page.line
    page.write(message)
    _link_body(page, first_line, skills.invoke(reading, "$ARGUMENTS"), source, reading.body_start)


def _link_body(page: Page, first_line: int, unfilled: str, source: Source, body_start: int) -> None:
    """Agents put words around the body or trim it, but keep its lines, so we find it in the message."""
    body = source.text[body_start:].strip()
    at = unfilled.rfind(body) if body else -1
    if at >= 0:
        origin = target_at(source, source.text.index(body, body_start))
        page.link(first_line + line_ends(unfilled[:at]), line_ends(body) + 1, origin)
