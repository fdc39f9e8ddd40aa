"""Where a path leads once files have moved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.files.disk import Kind
from agentreads.files.paths import child, is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Move

_MAX_CHAIN = 40


def destination(path: str, moves: Sequence[Move]) -> str:
    """The moves happen together, so none applies to the result of another."""
    move = max((move for move in moves if is_inside(path, move.old)), key=lambda move: len(move.old), default=None)
    return move.new + path[len(move.old) :] if move else path


def new_place(fs: Snapshot, path: str, moves: Sequence[Move]) -> str:
    """As `destination`, for a path that may lead to what moves through a linked folder."""
    if (moved := destination(path, moves)) != path:
        return moved
    place = fs.place(path)
    return moved if (moved := destination(place, moves)) != place else path


def files_at(fs: Snapshot, path: str) -> Iterator[str]:
    """The files and symbolic links that move when this path does."""
    entry = fs.entry(path)
    if entry.is_link or not entry.is_folder:
        yield path
        return
    for name, kind in fs.names(path).items():
        if kind is not Kind.SPECIAL:
            yield from files_at(fs, child(path, name)) if kind is Kind.FOLDER else (child(path, name),)


def breaks_link(fs: Snapshot, link: str, moves: Sequence[Move]) -> bool:
    """Whether a symbolic link that resolves would no longer lead to the same file, itself or by way of another."""
    for _ in range(_MAX_CHAIN):
        entry = fs.entry(link)
        written = fs.probe_link(parent(link), name_of(link)) if entry.is_link and entry.exists else None
        if written is None:
            break
        target = resolve(parent(link), written)
        if resolve(parent(destination(link, moves)), written) != new_place(fs, target, moves):
            return True
        link = fs.place(target)
    return False
