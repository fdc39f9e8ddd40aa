"""The whole prompt of a load: the context files in the agent's wrappers, then the listings."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.reasons import name_from
from agentreads.features.views.page import MarkKind, Page, Preview, line_ends
from agentreads.features.views.places import Location, target_at
from agentreads.features.views.subagent_preview import write_subagents
from agentreads.features.views.tree import first_lost
from agentreads.loading.prompt import cut_offset, load_tokens
from agentreads.model.agent import Agent, Skills
from agentreads.model.document import Document, Inclusion, Marker
from agentreads.model.load import ContextFile, FileOutcome, Load, Passage
from agentreads.model.skill import Skill, SkillStatus
from agentreads.text import wording

_MAX_STRETCHES = 50_000  # Of one block. Past them, its lines lead nowhere.


def preview(agent: Agent, load: Load) -> Preview:
    page = Page()
    for file in load.files:
        if file.outcome in (FileOutcome.DROPPED, FileOutcome.TOO_LARGE):
            _, word, reason = reasons.of_file(load, file)
            page.mark(MarkKind.CUT, f"{name_from(load.launch, file.path)} is {word}: {reason}", Location(file.real))
    if not any(file.blocks for file in load.files):
        page.mark(MarkKind.NOTE, f"{agent.title} reads no instruction file when it is started here")
    for passage in agent.prompt(load):
        if passage.document and passage.file:
            _write_block(page, load, passage, passage.document, passage.file)
        else:
            page.write(passage.text)
        if page.is_short:
            break
    if agent.skills and not page.is_short:
        _write_listing(page, agent.skills, load)
    if not page.is_short:
        write_subagents(page, load.subagents)
    return page.finish(f"~{wording.count(load_tokens(agent, load), 'token')}")


def _write_block(page: Page, load: Load, passage: Passage, document: Document, file: ContextFile) -> None:
    kind = MarkKind.FILE if document is file.document else MarkKind.IMPORT
    page.mark(kind, _label(load, document), Location(document.source.path))
    first_line = page.line
    cut = cut_offset(file)
    end = passage.start + min(len(passage.text), page.room)
    page.write(passage.text)
    text = document.text(end if cut is None else min(cut, end))[passage.start :]
    _trace(page, load, document, text, passage.start, first_line, depth=int(kind is MarkKind.IMPORT))
    if cut is not None:
        lost = first_lost(document, cut)
        place = f"line {lost.line + 1:,} of {name_from(load.launch, lost.path)}"
        line = min(first_line + line_ends(text.rstrip("\r\n")) + 1, page.line + 1)
        page.mark(MarkKind.CUT, f"Cut at {place}: {reasons.of_file(load, file).reason}", lost, line)


class _Stretch(NamedTuple):
    document: Document
    depth: int
    offset: int  # In the source.
    length: int  # 0 where an import begins.
    is_own: bool  # The file's own text, and not the agent's words.


def _stretches(document: Document, depth: int) -> Iterator[_Stretch]:
    for piece in document.pieces:
        if isinstance(piece, Inclusion):
            if piece.document.length:
                yield _Stretch(piece.document, depth + 1, 0, 0, False)
                yield from _stretches(piece.document, depth + 1)
        elif isinstance(piece, Marker):
            yield _Stretch(document, depth, piece.offset, len(piece.text), False)
        elif piece.end > piece.start:
            yield _Stretch(document, depth, piece.start, piece.end - piece.start, True)


def _trace(page: Page, load: Load, document: Document, text: str, skipped: int, line: int, depth: int) -> None:
    """Link and mark the lines of `text`: the document's own after `skipped` code points, written from `line` on."""
    position = -skipped
    unlinked = line  # A line leads to the file in which it starts.
    for stretch in islice(_stretches(document, depth), _MAX_STRETCHES):
        if position >= len(text):
            break
        source = stretch.document.source
        if not stretch.length:
            page.mark(MarkKind.IMPORT, _label(load, stretch.document), Location(source.path), line)
            continue
        start, position = position, position + stretch.length
        # Where an import ends in CR and the next text starts with LF, the two are one line end.
        first = max(0, start) + (start > 0 and text.startswith("\r\n", start - 1))
        shown = text[first : max(0, position)]
        if not shown:
            continue
        ends = line_ends(shown)
        last = line + ends - shown.endswith(("\r", "\n"))
        origin = target_at(source, stretch.offset + (first - start if stretch.is_own else 0))
        if stretch.is_own:
            page.link(
                unlinked, last + 1 - unlinked, Location(origin.path, origin.line + unlinked - line), stretch.depth
            )
        else:
            for number in range(unlinked, last + 1):
                page.link(number, 1, origin, stretch.depth)
        line, unlinked = line + ends, max(unlinked, last + 1)


def _label(load: Load, document: Document) -> str:
    return f"{name_from(load.launch, document.path)}, {wording.size(document.size)}"


def _write_listing(page: Page, skills: Skills, load: Load) -> None:
    listed = [skill for skill in load.skills.skills if skill.is_listed]
    if listed:
        page.mark(MarkKind.SKILL, f"Skill listing, {wording.count(len(listed), 'skill')}")
    for skill in listed:
        write_entry(page, skills.entry(skill, load.launch.host), skill)
    if unlisted := [skill for skill in load.skills.skills if skill.status is SkillStatus.OVER_BUDGET]:
        first = unlisted[0]
        label = f"{wording.count(len(unlisted), 'skill')} left out, from {wording.excerpt(first.name)} on"
        page.mark(MarkKind.CUT, f"{label}: {reasons.of_skill(load, first).reason}", _target_of(first))


def write_entry(page: Page, entry: str, skill: Skill) -> None:
    first_line = page.line
    page.write(entry)
    if target := _target_of(skill):
        for line in range(first_line, page.line):
            page.link(line, 1, target)


def _target_of(skill: Skill) -> Location | None:
    return Location(skill.reading.source.path) if skill.reading and skill.reading.source else None
