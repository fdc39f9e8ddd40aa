"""The system calls. Failures are results, never exceptions."""

from __future__ import annotations

import errno
import os
import stat
from enum import Enum

from agentreads.files.source import HEAD_SIZE, MAX_FILE_SIZE, Source

# Should a FIFO take the file's place after it was probed, opening it must not block.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Kind(Enum):
    MISSING = "missing"
    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    SPECIAL = "special"
    LOCKED = "locked"  # In a folder that we may not search.


class ReadError(Enum):
    """The values complete "cannot be read: ..."."""

    MISSING = "it does not exist"
    BROKEN_LINK = "it is a link that leads nowhere"
    FOLDER = "it is a folder"
    SPECIAL = "it is not a regular file"
    DENIED = "permission is denied"
    FAILED = "the system reports an error"


def kind_of(path: str) -> Kind:
    try:
        mode = os.lstat(path).st_mode
    except PermissionError:
        return Kind.LOCKED
    except (OSError, ValueError):
        return Kind.MISSING
    if stat.S_ISREG(mode):
        return Kind.FILE
    if stat.S_ISDIR(mode):
        return Kind.FOLDER
    return Kind.LINK if stat.S_ISLNK(mode) else Kind.SPECIAL


def list_folder(folder: str) -> dict[str, Kind] | None:
    """In the file system's own order. None if the folder cannot be listed."""
    file = Kind.FILE
    try:
        with os.scandir(folder) as entries:
            return {e.name: file if e.is_file(follow_symlinks=False) else _other_kind(e) for e in entries}
    except (OSError, ValueError):
        return None


def _other_kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return Kind.LINK
    return Kind.FOLDER if entry.is_dir() else Kind.SPECIAL


def link_target(path: str) -> str | None:
    try:
        return os.readlink(path).removeprefix("\\\\?\\")
    except OSError:
        return None


def read_whole(path: str) -> bytes:
    """A binary file of any size. Empty if it cannot be read."""
    try:
        if not os.path.isfile(path):
            return b""
        with open(os.open(path, _OPEN_FLAGS), "rb") as file:
            return file.read()
    except OSError:
        return b""


def read(path: str) -> Source | ReadError:
    try:
        descriptor = os.open(path, _OPEN_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                return ReadError.SPECIAL
            too_large = status.st_size > MAX_FILE_SIZE
            data = os.read(descriptor, HEAD_SIZE if too_large else status.st_size)
        finally:
            os.close(descriptor)
    except PermissionError:
        return ReadError.DENIED
    except OSError as error:
        return ReadError.MISSING if error.errno == errno.ENOENT else ReadError.FAILED
    return Source(path, data, status.st_size if too_large else len(data))
