"""Conversion between offsets and line/column positions."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate

from agentreads.records import NamedTuple
from agentreads.text.regex import regex
from agentreads.text.spans import Span, text_start
from agentreads.text.units import Unit, fitting, measure

_STRIDE = 4096
_LINE_END = regex(r"\r\n?|\n")
_LINE_FEED = regex("\n")  # Several times faster to search for.


class Position(NamedTuple):
    """Both count from 0."""

    line: int
    column: int


class LineIndex:
    """Lines end at CRLF, CR or LF only, as in editors. A BOM takes no column."""

    __slots__ = ("_widths", "starts", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [text_start(text), *map(re.Match.end, (_LINE_END if "\r" in text else _LINE_FEED).finditer(text))]
        self._widths: dict[Unit, list[int]] = {}

    def line_of(self, offset: int) -> int:
        return max(0, bisect_right(self.starts, offset) - 1)

    def line_span(self, line: int) -> Span:
        """The line without its line end."""
        start = self.starts[line]
        if line + 1 == len(self.starts):
            return Span(start, len(self.text))
        end = self.starts[line + 1]
        return Span(start, end - 2 if self.text.endswith("\r\n", start, end) else end - 1)

    def position(self, offset: int, unit: Unit = Unit.CODE_POINTS) -> Position:
        line = self.line_of(offset)
        start, end = self.starts[line], offset
        if end <= start:
            return Position(line, 0)
        if end > len(self.text) or self.text[end - 1] == "\r":
            end = self.line_span(line).end
        if unit is Unit.CODE_POINTS or self.text.isascii():
            return Position(line, end - start)
        if end - start > _STRIDE:
            return Position(line, self._width_before(end, unit) - self._width_before(start, unit))
        return Position(line, measure(self.text[start:end], unit))

    def _width_before(self, offset: int, unit: Unit) -> int:
        """Many findings on one very long line must not each measure all of it."""
        text = self.text
        if unit not in self._widths:
            widths = (measure(text[at : at + _STRIDE], unit) for at in range(0, len(text), _STRIDE))
            self._widths[unit] = list(accumulate(widths, initial=0))
        strides, rest = divmod(offset, _STRIDE)
        return self._widths[unit][strides] + measure(text[offset - rest : offset], unit)

    def offset(self, position: Position, unit: Unit = Unit.CODE_POINTS) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self.starts):
            return len(self.text)
        span = self.line_span(position.line)
        return span.start + fitting(span.of(self.text), max(0, position.column), unit)
