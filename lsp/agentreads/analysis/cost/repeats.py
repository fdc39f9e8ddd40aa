"""Text that one session gets more than once: whole files, runs of lines, and skills' entries."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, MutableMapping
from itertools import groupby
from typing import NamedTuple

from agentreads.files.snapshot import Snapshot
from agentreads.loading.parts import Part, PartKind
from agentreads.model.load import Load
from agentreads.text.units import estimate_tokens

_SHORTEST = 50  # In characters. Shorter runs agree by chance, as fences and headings do.
_SHORTEST_IN_ONE_FILE = 200  # Examples in one file often share a few lines.
_BULLET = re.compile(r"\A(?:[-*+]|\d+[.)]) ")


class Line(NamedTuple):
    path: str
    number: int  # From 0.


class Repeat(NamedTuple):
    """All that one file repeats of another. The lines are those of the longest run."""

    again: Line
    first: Line  # The same as `again` where the file itself arrives more than once.
    tokens: int  # What the further copies cost.


Seen = MutableMapping[str, Line]


def repeats(fs: Snapshot, parts: Iterable[Part], seen: Seen) -> list[Repeat]:
    """The parts come in the order of the prompt. `seen` holds the lines of earlier ones, and gains theirs."""
    found = []
    for path, own in groupby((part for part in parts if not part.is_entry), key=lambda part: part.path):
        sections = list(own)
        for part in sections:
            if part.copies > 1:
                found.append(Repeat(Line(path, 0), Line(path, 0), part.tokens - part.tokens // part.copies))
        found += _runs(_lines(fs, path, sections), seen)
    return _by_files(found)


def further_repeats(fs: Snapshot, parts: Iterable[Part], seen: Seen) -> list[Repeat]:
    """Of what a touch adds. `seen` stays as it is."""
    return repeats(fs, parts, ChainMap({}, seen))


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


def _lines(fs: Snapshot, path: str, parts: Iterable[Part]) -> Iterator[tuple[Line, str]]:
    """Those that arrive, less the blank ones."""
    source = fs.source(path)
    if source is None:
        return
    for span in (span for part in parts for span in part.spans):
        for number in range(source.lines.line_of(span.start), source.lines.line_of(span.end - 1) + 1):
            start, end = source.lines.line_span(number)
            if (text := source.text[max(start, span.start) : min(end, span.end)]).strip():
                yield Line(path, number), text


def _runs(lines: Iterable[tuple[Line, str]], seen: Seen) -> Iterator[Repeat]:
    def with_first(line: Line, text: str) -> tuple[Line, Line | None, str]:
        words = _BULLET.sub("", " ".join(text.split()))
        first = seen.get(words)
        seen.setdefault(words, line)
        return line, first, text

    for is_repeated, group in groupby((with_first(*each) for each in lines), key=lambda each: each[1] is not None):
        if is_repeated:
            run = list(group)
            again, first, _ = max(run, key=lambda each: len(each[2]))  # A short line may first stand anywhere.
            if first:
                again, first = next((a, f) for a, f, _ in run if f and f.path == first.path)
                text = "".join(text + "\n" for _, _, text in run)
                if len(" ".join(text.split())) >= (_SHORTEST_IN_ONE_FILE if first.path == again.path else _SHORTEST):
                    yield Repeat(again, first, estimate_tokens(text))


def _by_files(found: Iterable[Repeat]) -> list[Repeat]:
    pairs: dict[object, list[Repeat]] = {}
    for each in found:
        pairs.setdefault((each.again.path, each.first.path, each.again == each.first), []).append(each)
    return [
        max(runs, key=lambda run: run.tokens)._replace(tokens=sum(run.tokens for run in runs))
        for runs in pairs.values()
    ]
