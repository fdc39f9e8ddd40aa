"""Text that one session gets more than once: whole files, runs of lines, and skills' entries."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.parts import Part, PartKind
from agentreads.model.load import Load
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span
from agentreads.text.units import estimate_tokens

_SHORTEST = 50  # In characters. Shorter runs agree by chance, as fences and headings do.
_SHORTEST_IN_ONE_FILE = 200
_BULLET = re.compile(r"\A(?:[-*+]|\d+[.)]) ")


class Line(NamedTuple):
    path: str
    number: int  # From 0.


class Repeat(NamedTuple):
    """All that one file repeats of another. The lines are those of the longest run."""

    again: Line
    first: Line  # The same as `again` where the file itself arrives more than once.
    tokens: int  # What the further copies cost.

    @property
    def pair(self) -> tuple[str, str, bool]:
        return self.again.path, self.first.path, self.again == self.first


class _Text(NamedTuple):
    line: Line
    text: str
    words: str  # What is compared.


Seen = dict[str, Line]


def repeats(fs: Snapshot, parts: Iterable[Part], seen: Seen) -> list[Repeat]:
    """The parts come in the order of the prompt. `seen` holds the lines of earlier ones, and gains theirs."""
    found = []
    for path, own in groupby((part for part in parts if not part.is_entry), key=lambda part: part.path):
        sections = list(own)
        for part in sections:
            if part.copies > 1:
                found.append(Repeat(Line(path, 0), Line(path, 0), part.tokens - part.tokens // part.copies))
        if source := fs.source(path):
            found += _runs(source, _lines(fs, source, tuple([span for part in sections for span in part.spans])), seen)
    return _by_files(found)


def further_repeats(fs: Snapshot, parts: Iterable[Part], seen: Seen) -> list[Repeat]:
    """Of what a touch adds. `seen` stays as it is."""
    return repeats(fs, parts, dict(seen))


def repeated_skills(load: Load, parts: Iterable[Part]) -> list[Repeat]:
    """Copies of a skill in two roots, where the agent lists both."""
    tokens = {(part.path, part.title): part.tokens for part in parts if part.kind is PartKind.SKILL}
    first: dict[tuple[str, str], Line] = {}
    found = []
    for skill in load.skills.skills:
        if skill.is_listed and skill.reading and skill.reading.source:
            line = Line(skill.reading.source.path, 0)
            if (earlier := first.setdefault((skill.name, skill.description), line)) != line:
                found.append(Repeat(line, earlier, tokens.get((line.path, skill.name), 0)))
    return found


@cached
def _lines(fs: Snapshot, source: Source, spans: tuple[Span, ...]) -> list[_Text]:
    """Those that arrive, less the blank ones."""
    lines = []
    for span in spans:
        for number in range(source.lines.line_of(span.start), source.lines.line_of(span.end - 1) + 1):
            start, end = source.lines.line_span(number)
            text = source.text[max(start, span.start) : min(end, span.end)]
            if words := _BULLET.sub("", " ".join(text.split())):
                lines.append(_Text(Line(source.path, number), text, words))
    return lines


def _runs(source: Source, lines: list[_Text], seen: Seen) -> Iterator[Repeat]:
    are_repeated = []
    for line, _, words in lines:
        are_repeated.append(words in seen)
        seen.setdefault(words, line)
    for is_repeated, group in groupby(zip(are_repeated, lines, strict=True), key=itemgetter(0)):
        if is_repeated:
            run = [each for _, each in group]
            origin = seen[max(run, key=lambda each: len(each.words)).words].path  # A short line may stand anywhere.
            again, first = next((each.line, seen[each.words]) for each in run if seen[each.words].path == origin)
            if _is_waste(source, again, first, sum(len(each.words) for each in run)):
                yield Repeat(again, first, estimate_tokens("".join(each.text + "\n" for each in run)))


def _is_waste(source: Source, again: Line, first: Line, length: int) -> bool:
    """Within one file, a wrong example and a right one share their code on purpose."""
    if again.path != first.path:
        return length >= _SHORTEST
    if again == first or length < _SHORTEST_IN_ONE_FILE:
        return again == first
    block = source.parsed(outline_of).block_at(source.lines.line_span(again.number).end - 1)
    return is_prose(source.path) and not (block and block.kind in (BlockKind.FENCE, BlockKind.INDENTED))


def largest_of_each_pair(found: Iterable[Repeat]) -> tuple[Repeat, ...]:
    """Several reads may bring the same repeat."""
    pairs: dict[object, Repeat] = {}
    for each in sorted(found, key=lambda each: -each.tokens):
        pairs.setdefault(each.pair, each)
    return tuple([each for each in pairs.values() if each.tokens])


def _by_files(found: Iterable[Repeat]) -> list[Repeat]:
    pairs: dict[object, list[Repeat]] = {}
    for each in found:
        pairs.setdefault(each.pair, []).append(each)
    return [
        max(runs, key=lambda run: run.tokens)._replace(tokens=sum(run.tokens for run in runs))
        for runs in pairs.values()
    ]
