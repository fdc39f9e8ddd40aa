"""A sign of life on a terminal, once a run has become long."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from time import monotonic

DELAY = 0.5
_INTERVAL = 0.1


class Progress:
    """Entering gives the function to call at each step, if any is needed. Leaving wipes the line."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._steps = 0
        self._due = monotonic() + DELAY
        self._width = 0

    def __enter__(self) -> Callable[[], None] | None:
        return self._step if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else None

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._draw(" " * self._width + "\r")

    def _step(self) -> None:
        self._steps += 1
        if (now := monotonic()) >= self._due:
            self._due = now + _INTERVAL
            line = f"{self._activity}: step {self._steps:,}"
            self._width = len(line)
            self._draw(line)

    def _draw(self, text: str) -> None:
        print(f"\r{text}", end="", file=sys.stderr, flush=True)
