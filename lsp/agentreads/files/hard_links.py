"""A write to a file with several names is announced under one of them, or in a folder that nobody watches."""

from __future__ import annotations

import stat
from collections.abc import Iterable

from agentreads.files.disk import status_of
from agentreads.records import NamedTuple


class _Status(NamedTuple):
    inode: tuple[int, int]
    is_shared: bool
    stamp: tuple[int, int]


class HardLinks:
    def __init__(self) -> None:
        self._read: dict[str, _Status] = {}  # All files, since any may get a second name.
        self.shared: set[str] = set()

    def note(self, path: str) -> None:
        """Call it before the file is read."""
        status = _status(path)
        if status is None:
            self.forget(path)
            return
        self._read[path] = status
        if status.is_shared:
            self.shared.add(path)

    def forget(self, path: str) -> None:
        self._read.pop(path, None)
        self.shared.discard(path)

    def suspects(self, changed: Iterable[str]) -> list[str]:
        """The other names of these changed paths, and the files with several names that were written unheard."""
        inodes = {status.inode for path in changed if (status := _status(path)) and status.is_shared}
        named = [path for path, status in self._read.items() if status.inode in inodes] if inodes else []
        return named + [path for path in self.shared if _status(path) != self._read[path]]


def _status(path: str) -> _Status | None:
    found = status_of(path)
    if found is None:
        return None
    is_shared = found.st_nlink > 1 and stat.S_ISREG(found.st_mode)
    return _Status((found.st_dev, found.st_ino), is_shared, (found.st_size, found.st_mtime_ns))
