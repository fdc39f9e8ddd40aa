"""The sections that a text's headings make."""

from __future__ import annotations

import re

from agentreads.records import NamedTuple
from agentreads.syntax.markdown.blocks import BlockKind, Container
from agentreads.syntax.mentions import outline_of
from agentreads.text.blanks import collapse
from agentreads.text.secrets import redact
from agentreads.text.spans import Span, line_around

_MAX_TITLE = 200


class Section(NamedTuple):
    title: str  # On one line, with secrets masked.
    level: int
    heading: Span
    span: Span  # With its subsections, and without the blank lines at its end.


def sections(text: str) -> list[Section]:
    """In the order of their headings. One in a quote or a list starts none."""
    headings = [b for b in outline_of(text).blocks if b.kind is BlockKind.HEADING and b.container is Container.TOP]
    starts = [line_around(text, block.start).start for block in headings]
    ends = [len(text)] * len(headings)
    unended: list[int] = []
    for index, block in enumerate(headings):
        while unended and headings[unended[-1]].level >= block.level:
            ends[unended.pop()] = starts[index]
        unended.append(index)
    return [
        Section(
            _title(text[block.start : block.end]),
            block.level,
            Span(start, block.end),
            Span(start, max(block.end, start + len(text[start:end].rstrip()))),
        )
        for block, start, end in zip(headings, starts, ends, strict=True)
    ]


def _title(heading: str) -> str:
    bare = re.sub(r"\A#+|[ \t]#+\Z|[\r\n] *[=-]+\Z", "", redact(heading.strip())[: 4 * _MAX_TITLE])
    return collapse(re.sub(r"\*\*|`|\[([^\[\]]*)\]\([^()]*\)", r"\1", bare))[:_MAX_TITLE]
