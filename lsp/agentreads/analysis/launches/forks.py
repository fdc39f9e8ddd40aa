"""Running a function in a copy of this process, which starts with all that is known.

To import and start a `concurrent.futures` pool would take a twentieth of a large check.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BufferedWriter
from typing import TypeVar

from agentreads.records import NamedTuple

T = TypeVar("T")

_PIPE_SIZE = 1 << 20  # The most that Linux grants by default.
_HEADER = 4  # Bytes that tell the length of a message.
_SIGKILL = 9  # Importing `signal` for it would take a hundredth of a small check.


class _Fork(NamedTuple):
    process: int
    pipe: int  # From it.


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


class Stream:
    """Messages from work that goes on meanwhile. If the fork fails, none come."""

    def __init__(self, work: Callable[[], Iterable[bytes]]) -> None:
        def send(pipe: BufferedWriter) -> None:
            for message in work():
                pipe.write(len(message).to_bytes(_HEADER) + message)
                pipe.flush()

        self._pending = b""
        self._running = _start(send)
        if self._running:
            os.set_blocking(self._running.pipe, False)

    def arrived(self) -> list[bytes]:
        """Since the last call."""
        if self._running is None:
            return []
        try:
            data = os.read(self._running.pipe, _PIPE_SIZE)
        except BlockingIOError:
            return []
        if not data:
            self._end(self._running)
        messages, self._pending = _split(self._pending + data)
        return messages

    def stop(self) -> None:
        if self._running:
            with suppress(ProcessLookupError):
                os.kill(self._running.process, _SIGKILL)
            self._end(self._running)

    def _end(self, fork: _Fork) -> None:
        self._running = None
        os.close(fork.pipe)
        _reap(fork.process)


def _split(data: bytes) -> tuple[list[bytes], bytes]:
    """The whole messages, and the rest."""
    messages, start = [], 0
    while (end := start + _HEADER + int.from_bytes(data[start : start + _HEADER])) <= len(data):
        messages.append(data[start + _HEADER : end])
        start = end
    return messages, data[start:]


def _start(write: Callable[[BufferedWriter], None]) -> _Fork | None:
    """None if the system refuses a fork or a pipe."""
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
    return _Fork(worker, reading)


def _reap(worker: int) -> None:
    with suppress(ChildProcessError):  # If our own parent left SIGCHLD ignored.
        os.waitpid(worker, 0)
