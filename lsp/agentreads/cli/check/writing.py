"""Putting fixed files on the disk."""

from __future__ import annotations

import contextlib
import os
import stat
import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from agentreads.analysis.fix_rounds import Fixed
from agentreads.files.draft import Draft
from agentreads.files.paths import is_inside, name_of, parent


class Written(NamedTuple):
    path: str
    new_path: str | None = None  # For a move.
    failure: str = ""


def write(fixed: Fixed) -> Iterator[Written]:
    """The edits, then the moves. A file that fails stops only the moves that go with it."""
    failed = []
    for path, original in sorted(fixed.originals.items()):
        try:
            _replace(path, original, fixed.draft.contents[path])
        except OSError as error:
            failed.append(path)
            yield Written(path, failure=_reason(error))
        else:
            yield Written(path)
    for index, (old, new) in enumerate(fixed.draft.moves):
        origin = Draft({}, fixed.draft.moves[:index]).origin(old) or old
        if any(is_inside(path, origin) or is_inside(origin, path) for path in failed):
            continue
        try:
            _move(old, new)
        except OSError as error:
            failed.append(origin)
            yield Written(old, new, _reason(error))
        else:
            yield Written(old, new)


def _reason(error: OSError) -> str:
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def _replace(path: str, original: bytes, data: bytes) -> None:
    """A reader sees the old file or the new one, never a part. `path` is real, so links to it stay links."""
    status = os.stat(path)
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OSError("it is read-only")  # The folder would let us replace it all the same.
    descriptor, temporary = tempfile.mkstemp(".tmp", ".agentreads-", parent(path))
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            with contextlib.suppress(OSError):
                os.chown(temporary, status.st_uid, status.st_gid)
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
        with open(path, "rb") as file:
            if file.read() != original:
                raise OSError("it changed while it was being checked")
        os.replace(temporary, path)
    except BaseException:
        os.unlink(temporary)
        raise


def _move(old: str, new: str) -> None:
    # Where the file system ignores case, AGENTS.md "exists" as soon as agents.md does.
    is_respelling = old.casefold() == new.casefold() and name_of(new) not in os.listdir(parent(new))
    if os.path.lexists(new) and not is_respelling:
        raise OSError("that name is taken")
    os.rename(old, new)
