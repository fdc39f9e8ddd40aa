"""A preview's text as it is put together, with its marks and the way back from each line to a source."""

from __future__ import annotations

import re
from enum import Enum
from typing import NamedTuple

from agentreads.features.views.places import Location
from agentreads.files.paths import name_of
from agentreads.text.hidden import spelled_out
from agentreads.text.lines import LineIndex
from agentreads.text.secrets import is_env_file, redact, redact_env

MAX_LENGTH = 1_000_000  # In code points. Imports can multiply a few files into gigabytes.
MAX_MARKS = 2000


class MarkKind(Enum):
    FILE = "file"
    IMPORT = "import"
    CUT = "cut"
    SKILL = "skill"
    NOTE = "note"


class Mark(NamedTuple):
    """Our own words, which stand above a line and are no part of the prompt."""

    line: int
    kind: MarkKind
    label: str
    target: Location | None = None


class Run(NamedTuple):
    """Lines of the preview that follow each other in one source too."""

    line: int
    length: int
    target: Location  # Of the first.
    depth: int  # 0 in a context file, 1 in what it imports, and so on.


class Preview(NamedTuple):
    summary: str
    text: str
    marks: tuple[Mark, ...]
    runs: tuple[Run, ...]

    def source_of(self, line: int) -> Location | None:
        run = next((run for run in self.runs if run.line <= line < run.line + run.length), None)
        return run and Location(run.target.path, run.target.line + line - run.line)

    def annotated(self, heading: str) -> str:
        """For an editor that can show only a file: the marks become lines."""
        lines = LineIndex(self.text)
        pieces = [f"━━ {heading}\n"]
        done = 0
        for mark in self.marks:
            start = lines.starts[mark.line]
            pieces += [self.text[done:start], f"━━ {mark.label}\n"]
            done = start
        return "".join(pieces) + self.text[done:]


class Page:
    def __init__(self) -> None:
        self.line = 0  # Where the next text goes.
        self.room = MAX_LENGTH
        self.is_short = False  # Some text did not fit.
        self._pieces: list[str] = []
        self._marks: list[Mark] = []
        self._runs: list[Run] = []

    def write(self, text: str) -> None:
        self.is_short |= len(text) > self.room
        text = text[: self.room]
        if not text:
            return
        joins_line_end = text[0] == "\n" and bool(self._pieces) and self._pieces[-1][-1] == "\r"
        self.line += line_ends(text) - joins_line_end
        self.room -= len(text)
        self._pieces.append(text)

    def mark(self, kind: MarkKind, label: str, target: Location | None = None, line: int | None = None) -> None:
        if len(self._marks) < MAX_MARKS or kind is not MarkKind.IMPORT:
            self._marks.append(Mark(self.line if line is None else line, kind, label, target))

    def link(self, line: int, length: int, target: Location, depth: int = 0) -> None:
        """Lines must be linked in order."""
        length = min(length, self.line + 1 - line)
        if length > 0:
            self._runs.append(Run(line, length, target, depth))

    def finish(self, summary: str) -> Preview:
        if self.is_short:
            self._pieces.append("\n")
            self.line += self._pieces[-2][-1] != "\r"
            self.mark(MarkKind.NOTE, "The preview stops here. The agent reads on.")
        marks = sorted((mark for mark in self._marks if mark.line <= self.line), key=lambda mark: mark.line)
        return Preview(summary, self._masked(spelled_out("".join(self._pieces))), tuple(marks), tuple(self._runs))

    def _masked(self, text: str) -> str:
        """Well-known shapes anywhere, and every value that comes from a `.env` file."""
        text = redact(text)
        private = [run for run in self._runs if is_env_file(name_of(run.target.path))]
        if not private:
            return text
        lines = re.split(r"(\r\n?|\n)", text)
        for run in private:
            for index in range(2 * run.line, min(len(lines), 2 * (run.line + run.length)), 2):
                lines[index] = redact_env(lines[index])
        return "".join(lines)


def line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
