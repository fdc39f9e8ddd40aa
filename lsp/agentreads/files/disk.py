"""The system calls. Failures are results, never exceptions."""

from __future__ import annotations

import errno
import os
import stat
import sys

from agentreads.files.source import HEAD_SIZE, MAX_FILE_SIZE, Source
from agentreads.records import Enum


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


if sys.platform == "win32":
    from agentreads.files import win32, win32_open

    def _spelled(path: str) -> str:
        """Every system call takes its path from here."""
        if spelled := win32.literal(path):
            return spelled
        raise FileNotFoundError(errno.ENOENT, "out of reach", path)

    def _is_junction(path: str, status: os.stat_result) -> bool:
        is_mount = status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
        return is_mount and not win32.is_volume(link_target(path) or "")

    def _open(path: str) -> int:
        return win32_open.open_shared(_spelled(path))

else:
    _spelled = str

    def _open(path: str) -> int:
        """Should a FIFO take the file's place after it was probed, this must not block."""
        return os.open(path, os.O_RDONLY | os.O_NONBLOCK)


def named_by_user(path: str) -> str:
    """The real path of an argument, a workspace folder or an open file. These alone may lead to a network share."""
    real = os.path.realpath(path)
    if sys.platform == "win32":
        real = win32.plain(real)
        win32.admit(os.path.abspath(path))
        win32.admit(real)
    return real


def real_root(root: str) -> str | None:
    """The one spelling of the top of a file system. None for a drive that is not there, or a share out of reach."""
    if sys.platform == "win32":
        drive = win32.plain(os.path.normpath(root)).rstrip("\\")
        root = (drive.upper() if len(drive) == 2 else drive) + "\\"
        return None if kind_of(root) is Kind.MISSING else root
    return os.path.normpath(root)


def status_of(path: str) -> os.stat_result | None:
    """Of a link itself."""
    try:
        return os.lstat(_spelled(path))
    except (OSError, ValueError):
        return None


def kind_of(path: str) -> Kind:
    try:
        status = os.lstat(_spelled(path))
    except PermissionError:
        return Kind.LOCKED
    except (OSError, ValueError):
        return Kind.MISSING
    if sys.platform == "win32" and _is_junction(path, status):
        return Kind.LINK
    mode = status.st_mode
    if stat.S_ISREG(mode):
        return Kind.FILE
    if stat.S_ISDIR(mode):
        return Kind.FOLDER
    return Kind.LINK if stat.S_ISLNK(mode) else Kind.SPECIAL


def list_folder(folder: str) -> dict[str, Kind] | None:
    """In the file system's own order. None if the folder cannot be listed."""
    file = Kind.FILE
    try:
        with os.scandir(_spelled(folder)) as entries:
            return {e.name: file if e.is_file(follow_symlinks=False) else _other_kind(e) for e in entries}
    except (OSError, ValueError):
        return None


def _other_kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return Kind.LINK
    if sys.platform == "win32" and _is_junction(win32.plain(entry.path), entry.stat(follow_symlinks=False)):
        return Kind.LINK
    return Kind.FOLDER if entry.is_dir() else Kind.SPECIAL


def link_target(path: str) -> str | None:
    try:
        target = os.readlink(_spelled(path))
    except (OSError, ValueError):
        return None
    if sys.platform == "win32":
        return win32.plain(target)
    return target


def read_whole(path: str) -> bytes:
    """A binary file of any size. Empty if it cannot be read."""
    try:
        # Windows would follow a link to any share.
        if not (kind_of(path) is Kind.FILE if sys.platform == "win32" else os.path.isfile(path)):
            return b""
        with open(_open(path), "rb") as file:
            return file.read()
    except OSError:
        return b""


def read(path: str) -> Source | ReadError:
    try:
        descriptor = _open(path)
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
