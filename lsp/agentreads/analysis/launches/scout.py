"""Listing a tree on a second core. The first is busy importing for a third of a usual check.

The scout starts where the walk will end, so that no folder is listed twice before the two meet.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, islice

from agentreads.analysis.launches.forks import Stream
from agentreads.files.disk import Kind
from agentreads.files.paths import child
from agentreads.files.repository import excluded_folders, learn_excluded_folders, repository_root, searched_folders
from agentreads.files.snapshot import Snapshot

_FOLDERS_IN_A_MESSAGE = 64
_STEPS_BETWEEN_LOOKS = 16
_KINDS = {kind.value: kind for kind in Kind}

# A folder, its names, the kinds of those that are no files, and its excluded folders.
_Listed = tuple[str, tuple[str, ...], list[tuple[str, str]], frozenset[str]]


@contextmanager
def scouting(fs: Snapshot, top: str) -> Iterator[Callable[[], None]]:
    """Gives a function for each step of the walk, which tells the snapshot what is listed by now. It never waits."""
    stream, steps = Stream(lambda: _messages(fs, top)), count()

    def take_in() -> None:
        for message in () if next(steps) % _STEPS_BETWEEN_LOOKS else stream.arrived():
            if not _learn(fs, *marshal.loads(message)):
                stream.stop()
                return

    try:
        yield take_in
    finally:
        stream.stop()


def _learn(fs: Snapshot, root: str, folders: list[_Listed]) -> bool:
    """False if the walk has been to all of them."""
    is_news = False
    for folder, names, others, excluded in folders:
        listing = dict.fromkeys(names, Kind.FILE)
        for name, kind in others:
            listing[name] = _KINDS[kind]
        if fs.learn_listing(folder, listing):
            learn_excluded_folders(fs, root, folder, excluded)
            is_news = True
    return is_news


def _messages(fs: Snapshot, top: str) -> Iterator[bytes]:
    """All of it runs in the fork, where a failure costs nothing: the arguments have not been checked yet."""
    root = repository_root(fs, top) or top
    folders = _listed(fs, root, top)
    while some := list(islice(folders, _FOLDERS_IN_A_MESSAGE)):
        yield marshal.dumps((root, some))


def _listed(fs: Snapshot, root: str, top: str) -> Iterator[_Listed]:
    """The last subfolder first."""
    pending = [top]
    while pending:
        names = fs.probe_listing(folder := pending.pop())
        if names and (folder == root or ".git" not in names):  # One that seems empty may be locked.
            others = [(name, kind.value) for name, kind in names.items() if kind is not Kind.FILE]
            has_folders = Kind.FOLDER in names.values()
            yield folder, tuple(names), others, excluded_folders(fs, root, folder) if has_folders else frozenset()
            pending += [child(folder, name) for name in searched_folders(fs, root, folder)] if has_folders else ()
