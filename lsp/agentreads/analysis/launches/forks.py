"""Running a function in a copy of this process, which starts with all that is known.

To import and start a `concurrent.futures` pool would take a twentieth of a large check.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def cores() -> int:
    """Those that forks can use. Windows cannot fork, and on macOS it is not safe."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def forked(work: Callable[[], T]) -> Callable[[], T | None]:
    """Start the work. The function returned waits for its result, and gives None if the fork failed or was killed."""
    import pickle  # Slow to import.

    reading, writing = os.pipe()
    try:
        worker = os.fork()
    except OSError:
        worker = None
    if worker == 0:
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)  # Never back into the caller, also after Ctrl+C.
    os.close(writing)

    def wait() -> T | None:
        try:
            with open(reading, "rb") as pipe:
                result: T = pickle.loads(pipe.read())
                return result
        except (EOFError, pickle.UnpicklingError):
            return None
        finally:
            if worker:
                with suppress(ChildProcessError):  # If our own parent left SIGCHLD ignored.
                    os.waitpid(worker, 0)

    return wait
