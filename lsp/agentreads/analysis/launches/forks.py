"""Running a function in a copy of this process, which starts with all that is known.

To import and start a `concurrent.futures` pool would take a twentieth of a large check.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedWriter
from typing import TypeVar

T = TypeVar("T")

_PIPE_SIZE = 1 << 20  # The most that Linux grants by default.
_HEADER = 4  # Bytes that tell the length of a message.
_SIGKILL = 9  # Importing `signal` for it would take a hundredth of a small check.


def cores() -> int:
    """Those that forks can use. Windows cannot fork, and on macOS it is not safe."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def forked(work: Callable[[], T]) -> Callable[[], T | None]:
    """Start the work. The function returned waits for its result, and gives None if the fork failed or was killed."""
    import pickle  # Slow to import.

    started = _start(lambda pipe: pickle.dump(work(), pipe))
    if started is None:
        return lambda: None
    worker, reading = started

    def wait() -> T | None:
        try:
            with open(reading, "rb") as pipe:
                result: T = pickle.loads(pipe.read())
                return result
        except (EOFError, pickle.UnpicklingError):
            return None
        finally:
            _reap(worker)

    return wait


@contextmanager
def streamed(work: Callable[[], Iterable[bytes]]) -> Iterator[Callable[[], list[bytes]]]:
    """Gives a function for the messages that have come since it was last called. Leaving stops the work."""
    pending = b""
    has_ended = False

    def send(pipe: BufferedWriter) -> None:
        for message in work():
            pipe.write(len(message).to_bytes(_HEADER) + message)
            pipe.flush()

    def arrived() -> list[bytes]:
        nonlocal pending, has_ended
        data = None if has_ended else pipe.read()
        if not data:
            has_ended |= data is not None
            return []
        messages, pending = _split(pending + data)
        return messages

    started = _start(send)
    if started is None:
        yield lambda: []
        return
    worker, reading = started
    with open(reading, "rb", buffering=0) as pipe:
        try:
            os.set_blocking(reading, False)
            yield arrived
        finally:
            if not has_ended:
                with suppress(ProcessLookupError):
                    os.kill(worker, _SIGKILL)
            _reap(worker)


def _split(data: bytes) -> tuple[list[bytes], bytes]:
    """The whole messages, and the rest."""
    messages, start = [], 0
    while (end := start + _HEADER + int.from_bytes(data[start : start + _HEADER])) <= len(data):
        messages.append(data[start + _HEADER : end])
        start = end
    return messages, data[start:]


def _start(write: Callable[[BufferedWriter], None]) -> tuple[int, int] | None:
    """The fork, and the pipe from it. None if the system refuses either."""
    import fcntl  # Windows has none.

    try:
        reading, writing = os.pipe()
    except OSError:
        return None
    with suppress(OSError):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
    try:
        worker = os.fork()
    except OSError:
        os.close(reading)
        os.close(writing)
        return None
    if worker == 0:
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                write(pipe)
        finally:
            os._exit(0)  # Never back into the caller, also after Ctrl+C.
    os.close(writing)
    return worker, reading


def _reap(worker: int) -> None:
    with suppress(ChildProcessError):  # If our own parent left SIGCHLD ignored.
        os.waitpid(worker, 0)
