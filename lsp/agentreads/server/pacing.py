"""When work runs on the event loop: slow checks wait for more typing, and long work goes in slices."""

from __future__ import annotations

import asyncio
import gc
import time
from collections.abc import Callable, Iterable
from functools import cache

from agentreads.server.protocol import Input

_SLICE = 0.001
_BREATH = 0.00005  # Without a real sleep, the thread that reads our input can wait long for the interpreter.
_INSTANT = 0.02
_QUICKER_THAN_TYPING = 0.05
_MAX_WAIT = 0.3


def wait_before_check(duration: float, idle: float) -> float:
    """For a file whose last check took so many seconds, and ended so many ago. Waiting lets a later edit overtake."""
    is_keeping_up = duration < _QUICKER_THAN_TYPING and idle > duration
    return 0 if duration < _INSTANT or is_keeping_up else min(duration, _MAX_WAIT)


@cache
def collect_garbage_of_start_up() -> None:
    """Importing lsprotocol leaves megabytes of it. That takes a tenth of a second, so it waits for a pause."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


async def in_slices(steps: Iterable[None], source: Input, is_overtaken: Callable[[], bool] = lambda: False) -> None:
    """Stands aside when a message arrives. Gives up if the work is overtaken during a pause."""
    pause_at = time.monotonic() + _SLICE
    for _ in steps:
        if source.is_arriving or time.monotonic() > pause_at:
            gc.collect(1)  # While it is little: the collector's own count misses records that replace others.
            time.sleep(_BREATH)
            await asyncio.sleep(0)
            for _ in range(100):
                if not source.is_arriving:
                    break
                await asyncio.sleep(_SLICE)
            if is_overtaken():
                return
            pause_at = time.monotonic() + _SLICE
