"""Colour, for a terminal that wants it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable

from agentreads.records import Enum


class Colour(Enum):
    BOLD = "1"
    DIM = "2"
    RED = "31"
    GREEN = "32"
    YELLOW = "33"


Paint = Callable[[str, Colour], str]


def painter() -> Paint:
    """For standard output."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return lambda text, colour: text
    return lambda text, colour: f"\x1b[{colour.value}m{text}\x1b[0m" if text else ""
