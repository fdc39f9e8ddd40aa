"""Where a line of a view leads."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.files.source import Source


class Location(NamedTuple):
    path: str
    line: int = 0  # From 0.


def target_at(source: Source, offset: int) -> Location:
    return Location(source.path, source.lines.line_of(offset))
