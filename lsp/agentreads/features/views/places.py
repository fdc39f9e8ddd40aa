"""Where a line of a view leads."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.files.source import Source


class Target(NamedTuple):
    path: str
    line: int = 0  # From 0.


def target_at(source: Source, offset: int) -> Target:
    return Target(source.path, source.lines.line_of(offset))
