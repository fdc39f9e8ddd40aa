"""Putting fixed files on the disk."""

from __future__ import annotations

import contextlib
import os
import stat
import tempfile
from collections.abc import Iterator
from functools import partial
from io import FileIO

from agentreads.analysis.fix_rounds import READ_ONLY, Fixed
from agentreads.cli.errors import reason
from agentreads.cli.signals import uninterrupted
from agentreads.files.draft import Draft
from agentreads.files.paths import is_inside, name_of, parent
from agentreads.files.permissions import is_read_only
from agentreads.records import NamedTuple

_CHANGED = "it changed while it was being checked"


class Written(NamedTuple):
    path: str
    new_path: str | None = None  # For a move.
    failure: str = ""


def write(fixed: Fixed) -> list[Written]:
    """To stop half way would leave a temporary file, or a move without the edits that go with it."""
    with uninterrupted():
        return list(_write(fixed))


def _write(fixed: Fixed) -> Iterator[Written]:
    """New files, links, edits, and then the moves. A failure stops only what goes with it."""
    draft = fixed.draft
    failed: list[str] = []
    unmade: set[str] = set()
    steps = {path: partial(_create, path, data) for path, data in sorted(fixed.created.items())}
    for path, link in sorted(draft.links.items()):
        steps[path] = partial(_link, path, link, draft.entry(draft.destination(path)).is_folder)
    for path, original in sorted(fixed.originals.items()):
        steps[path] = partial(_replace, path, original, draft.contents[path])
    for path, step in steps.items():
        # An edit may remove the text that a new file was to hold.
        if failed and any(path in each.paths and each.paths & unmade for each in fixed.applied):
            yield Written(path, failure="a file that goes with it could not be made")
            continue
        try:
            step()
        except OSError as error:
            failed.append(path)
            unmade |= {path} & fixed.created.keys()
            yield Written(path, failure=reason(error))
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
            yield Written(old, new, reason(error))
        else:
            yield Written(old, new)


def _create(path: str, data: bytes) -> None:
    os.makedirs(parent(path), exist_ok=True)
    with open(path, "xb", buffering=0) as file:
        try:
            _put(file, 0, data)
        except OSError:
            file.close()
            os.unlink(path)
            raise


def _link(path: str, link: str, is_to_folder: bool) -> None:
    os.makedirs(parent(path), exist_ok=True)
    os.symlink(os.path.normpath(link), path, is_to_folder)


def _replace(path: str, original: bytes, data: bytes) -> None:
    """A reader sees the old file or the new one, never a part. `path` is real, so links to it stay links."""
    status = os.stat(path)
    if is_read_only(path):
        raise OSError(READ_ONLY)  # The folder would let us replace it all the same.
    if status.st_nlink > 1:
        _overwrite(path, original, data)
        return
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
                raise OSError(_CHANGED)
        os.replace(temporary, path)
    except BaseException:
        os.unlink(temporary)
        raise


def _overwrite(path: str, original: bytes, data: bytes) -> None:
    """In place, since a new file would part from its hard links."""
    with open(path, "r+b", buffering=0) as file:
        present = file.read()
        if present == data:  # Through another of its names.
            return
        if present != original:
            raise OSError(_CHANGED)
        try:
            _put(file, len(original), data[len(original) :])  # A full disk shows before any of the text is lost.
        except OSError:
            file.truncate(len(original))
            raise
        _put(file, 0, data)
        file.truncate(len(data))
        os.fsync(file.fileno())


def _put(file: FileIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    while data:
        data = data[file.write(data) :]


def _move(old: str, new: str) -> None:
    # Where the file system ignores case, AGENTS.md "exists" as soon as agents.md does.
    is_respelling = old.casefold() == new.casefold() and name_of(new) not in os.listdir(parent(new))
    if not os.path.lexists(new):
        os.rename(old, new)
    elif is_respelling:
        _respell(old, new)
    else:
        raise OSError("that name is taken")


def _respell(old: str, new: str) -> None:
    """By way of a third name: some systems see one file under both, and do nothing."""
    between = f"{old}.agentreads-{os.urandom(4).hex()}.tmp"
    os.rename(old, between)
    try:
        os.rename(between, new)
    except OSError:
        os.rename(between, old)
        raise
