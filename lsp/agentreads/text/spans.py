"""Spans and edits, in code points of a file's decoded text."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.records import NamedTuple

BOM = "\ufeff"


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def touches(self, other: Span) -> bool:
        """True also for neighbours and for empty spans at an edge."""
        return self.start <= other.end and other.start <= self.end


class Edit(NamedTuple):
    path: str
    span: Span
    text: str


def insertion(path: str, offset: int, text: str) -> Edit:
    return Edit(path, Span(offset, offset), text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap."""
    pieces = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += [text[done : edit.span.start], edit.text]
        done = edit.span.end
    return "".join(pieces) + text[done:]


def text_start(text: str) -> int:
    """The offset after the BOM, if there is one."""
    return int(text.startswith(BOM))


def line_around(text: str, offset: int) -> Span:
    """The line that holds the offset, without its line end or a BOM."""
    start = text.rfind("\n", 0, offset) + 1
    start = max(start, text.rfind("\r", start, offset) + 1, text_start(text))
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end
    carriage_return = text.find("\r", offset, end)
    return Span(start, max(start, end if carriage_return < 0 else carriage_return))


def first_line(text: str) -> Span:
    return line_around(text, 0)


def after_line_end(text: str, offset: int) -> int:
    """The offset past the line end that stands at `offset`, if one does."""
    if text.startswith("\r\n", offset):
        return offset + 2
    return offset + text.startswith(("\n", "\r"), offset)


def line_ending(text: str) -> str:
    """The line end that new lines in this text should get."""
    first = text.find("\n")
    return "\r\n" if first > 0 and text[first - 1] == "\r" else "\n"
