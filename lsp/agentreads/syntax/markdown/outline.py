"""A whole Markdown text. Paragraphs are looked into only when something in them is asked about."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from agentreads.syntax.markdown.blocks import Block, BlockKind, parse_blocks
from agentreads.syntax.markdown.chunks import Chunks
from agentreads.syntax.markdown.inline import Inline, normal_label
from agentreads.text.spans import Span

PROSE = (BlockKind.PARAGRAPH, BlockKind.HEADING)


class Outline:
    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self.start = start
        self._chunks = Chunks(text, start)
        self._parsed: dict[Span, list[Block]] = {}
        self._inlines: dict[int, Inline] = {}
        self._comments: dict[int, list[Span]] = {}
        self._labels = {
            normal_label(text[block.start + 1 : text.find("]:", block.start)])
            for block in (self.blocks if "]:" in text else ())
            if block.kind is BlockKind.DEFINITION
        }

    @property
    def blocks(self) -> list[Block]:
        return self._blocks_in(Span(self.start, len(self.text)))

    def _blocks_in(self, chunk: Span) -> list[Block]:
        if chunk not in self._parsed:
            self._parsed[chunk] = parse_blocks(self.text, *chunk)
        return self._parsed[chunk]

    def chunk_at(self, offset: int) -> Span:
        return self._chunks.around(offset)

    def block_at(self, offset: int) -> Block | None:
        blocks = self._blocks_in(self.chunk_at(offset))
        index = bisect_right(blocks, offset, key=attrgetter("start")) - 1
        return blocks[index] if index >= 0 and offset < blocks[index].end else None

    def inline(self, block: Block) -> Inline:
        """Its offsets count from the start of the block."""
        if block.start not in self._inlines:
            self._inlines[block.start] = Inline(block.inline_text(self.text), self._labels)
        return self._inlines[block.start]

    def comments(self, block: Block) -> list[Span]:
        """The closed comments in a block of HTML."""
        if block.start not in self._comments:
            self._comments[block.start] = comments_in(self.text, block.start, block.end)
        return self._comments[block.start]

    def blocks_with(self, needle: str) -> Iterator[Block]:
        return (block for block in self.blocks if self.text.find(needle, block.start, block.end) >= 0)

    def destinations(self) -> Iterator[Span]:
        """Where the links, images and link definitions outside code point."""
        for block in self.blocks_with("]"):
            if block.kind in PROSE and self.text.find("](", block.start, block.end) >= 0:
                yield from shifted(self.inline(block).destinations, block)
            elif block.kind is BlockKind.DEFINITION and not self.text.startswith("[^", block.start):
                found = re.compile(r"\]:\s*(?:<([^>]*)>|(\S+))").search(self.text, block.start, block.end)
                if found:
                    yield Span(*found.span(1 if found[1] is not None else 2))


def shifted(spans: list[Span], block: Block) -> list[Span]:
    """Spans of a block's `Inline`, as offsets in the whole text."""
    return [Span(start + block.start, end + block.start) for start, end in spans]


def span_at(spans: list[Span], offset: int) -> Span | None:
    """The one that holds the offset, among spans that are sorted and apart."""
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return spans[index] if index >= 0 and offset < spans[index].end else None


def comments_in(text: str, start: int, end: int) -> list[Span]:
    comments = []
    while (opener := text.find("<!--", start, end)) >= 0 and (closer := text.find("-->", opener + 4, end)) >= 0:
        start = closer + 3
        comments.append(Span(opener, start))
    return comments
