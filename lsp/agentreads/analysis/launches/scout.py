"""Listing a tree on a second core, ahead of the walk. The first is busy importing for a third of a usual check."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from agentreads.analysis.launches.forks import cores, streamed
from agentreads.files.disk import Kind
from agentreads.files.paths import child
from agentreads.files.repository import NEVER_ENTERED, excluded_folders, learn_excluded_folders, repository_root
from agentreads.files.snapshot import Snapshot

_FOLDERS_IN_A_MESSAGE = 64
_KINDS = {kind.value: kind for kind in Kind}

# A folder, its names, the kinds of those that are no files, and its excluded folders.
_Listed = tuple[str, tuple[str, ...], list[tuple[str, str]], frozenset[str]]


@contextmanager
def scouting(fs: Snapshot, top: str) -> Iterator[Callable[[], None]]:
    """Gives a function that tells the snapshot what is listed by now. It never waits: the walk does the rest."""
    if cores() < 2:
        yield lambda: None
        return

    def take_in() -> None:
        for root, folders in map(marshal.loads, arrived()):
            for folder, names, others, excluded in folders:
                listing = dict.fromkeys(names, Kind.FILE)
                for name, kind in others:
                    listing[name] = _KINDS[kind]
                if fs.learn_listing(folder, listing):
                    learn_excluded_folders(fs, root, folder, excluded)

    with streamed(lambda: _messages(fs, top)) as arrived:
        yield take_in


def _messages(fs: Snapshot, top: str) -> Iterator[bytes]:
    """All of it runs in the fork, where a failure costs nothing: the arguments have not been checked yet."""
    root = repository_root(fs, top) or top
    folders = _listed(fs, root, top)
    while some := list(islice(folders, _FOLDERS_IN_A_MESSAGE)):
        yield marshal.dumps((root, some))


def _listed(fs: Snapshot, root: str, top: str) -> Iterator[_Listed]:
    """In the order of the walk."""
    pending = [top]
    while pending:
        names = fs.probe_listing(folder := pending.pop())
        if names and (folder == root or ".git" not in names):  # One that seems empty may be locked.
            others = [(name, kind.value) for name, kind in names.items() if kind is not Kind.FILE]
            below = [name for name, _ in others if names[name] is Kind.FOLDER]
            excluded = excluded_folders(fs, root, folder) if below else frozenset()
            yield folder, tuple(names), others, excluded
            entered = sorted(set(below).difference(NEVER_ENTERED, excluded), reverse=True)
            pending += [child(folder, name) for name in entered]
