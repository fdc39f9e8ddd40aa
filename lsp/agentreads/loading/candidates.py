"""Choosing among the names in a folder, and records for the context files that are passed over."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from agentreads.files.disk import ReadError
from agentreads.files.paths import child
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.document import Document, verbatim
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.model.usage import Usage


def unreadable(fs: Snapshot, path: str) -> ContextFile:
    found = fs.read(path)
    reason = found if isinstance(found, ReadError) else ReadError.FAILED
    return ContextFile(path, fs.identity(path), FileOutcome.UNREADABLE, reason=reason.value)


def shadowed(fs: Snapshot, folder: str, names: Iterable[str], winner: str) -> list[ContextFile]:
    """Each file once, however many of the names lead to it."""
    paths = {fs.place(path := child(folder, name)): path for name in reversed(list(names))}
    return [
        ContextFile(path, entry.real, FileOutcome.SHADOWED, winner=winner)
        for place, path in reversed(paths.items())
        if (entry := fs.entry(path)).is_file and place != fs.place(winner)
    ]


def first_regular_file(fs: Snapshot, folder: str, names: tuple[str, ...]) -> tuple[str | None, list[ContextFile]]:
    """The first name that leads to a regular file, and a record for each other name that is there."""
    others: list[ContextFile] = []
    present = fs.present(folder, names)
    for index, name in enumerate(present):
        path = child(folder, name)
        if fs.entry(path).is_file:
            return path, others + shadowed(fs, folder, present[index + 1 :], path)
        others.append(unreadable(fs, path))
    return None, others


def first_with_text(
    fs: Snapshot, folder: str, names: tuple[str, ...], blanks: str, usage: Callable[[Source], Usage] | None = None
) -> tuple[ContextFile, ...]:
    """A record for each name that is there. The first file with more than `blanks` in it loads."""
    files = []
    present = fs.present(folder, names)
    for index, name in enumerate(present):
        source = fs.source(path := child(folder, name))
        if source is None:
            files.append(unreadable(fs, path))
        elif not source.text.strip(blanks):
            files.append(ContextFile(path, source.path, FileOutcome.EMPTY))
        else:
            taken = usage(source) if usage else None
            loaded = ContextFile(path, source.path, FileOutcome.LOADED, verbatim(path, source), taken)
            return (*files, loaded, *shadowed(fs, folder, present[index + 1 :], path))
    return tuple(files)


def left_out(file: ContextFile, outcome: FileOutcome) -> ContextFile:
    """A file that would have loaded, with another outcome."""
    return file._replace(outcome=outcome, document=None, usage=None, sent=None) if file.is_loaded else file


def read_verbatim(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    source = fs.source(path)
    return verbatim(path, source) if source else None
