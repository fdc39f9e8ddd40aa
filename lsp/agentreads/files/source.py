"""One file's content."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from typing import Any, TypeVar

from agentreads.text.lines import LineIndex
from agentreads.text.spans import BOM

MAX_FILE_SIZE = 16 << 20
HEAD_SIZE = 256 << 10  # Of a larger file we keep this much: more than any agent with a limit takes.

T = TypeVar("T")


class Source:
    """`text` is the bytes as UTF-8, with the BOM kept and U+FFFD for bad sequences."""

    __slots__ = ("_derived", "_invalid_data", "is_partial", "path", "size", "text")

    def __init__(self, path: str, data: bytes, size: int) -> None:
        self.path = path  # The real path.
        self.size = size
        self.is_partial = size > MAX_FILE_SIZE
        self.text = data.decode("utf-8", "replace")
        self._invalid_data = data if "\ufffd" in self.text and self.text.encode() != data else None
        self._derived: dict[Callable[[str], Any], Any] = {}

    @property
    def data(self) -> bytes:
        return self._invalid_data or self.text.encode()

    @property
    def is_utf8(self) -> bool:
        return self._invalid_data is None or self.is_partial

    @property
    def is_utf16(self) -> bool:
        if self._invalid_data and self._invalid_data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return True
        return "\0" in self.text[:2] and "\0" in self.text[2:4]

    @property
    def parsed_text(self) -> str:
        """What scanners look at: nothing, of a file past our size limit."""
        return "" if self.is_partial else self.text

    @property
    def lines(self) -> LineIndex:
        lines = self._derived.get(LineIndex)
        if lines is None:
            lines = self._derived[LineIndex] = LineIndex(self.text)
        return lines

    def parsed(self, parser: Callable[[str], T]) -> T:
        """`parser(text)`, computed once."""
        derived = self._derived
        if parser not in derived:
            derived[parser] = parser(self.parsed_text)
        result: T = derived[parser]
        return result

    def first_bad_offset(self) -> int:
        """Where the first byte that is not UTF-8 stands in `text`."""
        try:
            self.data.decode()
        except UnicodeDecodeError as error:
            return len(self.data[: error.start].decode())
        return 0

    def is_shown_as(self, buffer: str) -> bool:
        """Whether an editor's buffer is this file unmodified. Editors hide the BOM and even out line ends."""
        shown = self.data.decode("utf-16", "replace") if self.is_utf16 else self.text
        options = [shown] if self.is_utf8 else [shown, self.data.decode("latin-1")]
        buffer = _evened(buffer)
        return any(_evened(option) == buffer for option in options)


def _evened(text: str) -> str:
    text = text.removeprefix(BOM)
    return text.replace("\r\n", "\n") if "\r" in text else text  # One character is far quicker to search for.
