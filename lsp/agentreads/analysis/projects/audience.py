"""Whom a project's findings are for."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum

from agentreads.records import NamedTuple

NAMED = "named"


class Use(IntEnum):
    """In the order in which a message names them."""

    IN_USE = 1
    LIKELY = 2
    OTHER = 3


class Audience(NamedTuple):
    """Agents by name, each with the reason: `NAMED`, or the path that shows it."""

    in_use: Mapping[str, str]
    likely: Mapping[str, str]

    def use_of(self, name: str) -> Use:
        return Use.IN_USE if name in self.in_use else Use.LIKELY if name in self.likely else Use.OTHER
