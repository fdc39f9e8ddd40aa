"""Where a scope's globs are written, and which of the project's files they match."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import merge
from itertools import accumulate, groupby, islice

from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, name_of
from agentreads.files.repository import NEVER_ENTERED, git_sees, searched_folders
from agentreads.files.snapshot import Snapshot
from agentreads.loading.clues import clues, folded
from agentreads.model.activation import Glob, Scope
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span


def placed_globs(text: str, globs: Iterable[str], value: Span, key: Span) -> tuple[Glob, ...]:
    """The globs come in the order written. One that an escape has changed stands on the key."""
    placed = []
    at = value.start
    for glob in globs:
        start = text.find(glob, at, value.end)
        while start >= 0 and _is_in_comment(text, at, start):
            start = text.find(glob, start + 1, value.end)
        placed.append(Glob(glob, Span(start, start + len(glob)) if start >= 0 else key))
        at = start + len(glob) if start >= 0 else at
    return tuple(placed)


def _is_in_comment(text: str, since: int, offset: int) -> bool:
    before = text[max(since, text.rfind("\n", since, offset)) : offset]
    return any(word.startswith(("#", "//")) for word in before.split())


def matching_files(fs: Snapshot, root: str, scope: Scope, limit: int | None = None) -> tuple[str, ...]:
    """Those that git sees, the shallowest first, with those in dot folders last."""
    return _matching(fs, root, _unplaced(scope), limit)


def matching_files_with_ignored(fs: Snapshot, root: str, scope: Scope) -> tuple[str, ...]:
    """Much faster for a wide glob, since git is not asked about each. Ignored folders are not entered."""
    return _all_candidates(fs, root, _unplaced(scope))


def _unplaced(scope: Scope) -> Scope:
    return scope._replace(path="", globs=tuple([Glob(text, Span(0, 0)) for text in scope.texts]))


@cached
def _all_candidates(fs: Snapshot, root: str, scope: Scope) -> tuple[str, ...]:
    return tuple(_candidates(fs, root, scope))


@cached
def _matching(fs: Snapshot, root: str, scope: Scope, limit: int | None) -> tuple[str, ...]:
    found = (path for path in _candidates(fs, root, scope) if git_sees(fs, root, path))
    return tuple(islice(found, limit))


def matches_ignored_file(fs: Snapshot, root: str, scope: Scope) -> bool:
    """Ignored folders are not entered."""
    return any(not git_sees(fs, root, path) for path in _candidates(fs, root, scope))


@cached
def closed_folders(fs: Snapshot, root: str) -> list[str]:
    """Those whose files are not searched: ignored ones, and links."""
    entered = _files(fs, root).folders
    inner = ((child(folder, name), kind) for folder in entered for name, kind in fs.names(folder).items())
    known = set(entered)
    return [path for path, kind in inner if kind is not Kind.FILE and path not in known and fs.entry(path).is_folder]


def places_named(fs: Snapshot, root: str, name: str) -> list[str]:
    """Folders and files."""
    files = _files(fs, root)
    paths = (*files.folders[1:], *(files.path(number) for number in files.holding(f"/{folded(name)}\0")))
    return [path for path in paths if path.endswith(name) and name_of(path) == name]


@cached
def holds_code(fs: Snapshot, root: str, folder: str) -> bool:
    """Anything but prose, a licence, and what is hidden."""
    folders = (each for each in _files(fs, root).folders if is_inside(each, folder))
    inside = (child(each, name) for each in folders for name in _entries(fs, root, each)[0])
    return any("." in name_of(p) and not is_prose(p) and "/." not in folded(p[len(folder) :]) for p in inside)


def _candidates(fs: Snapshot, root: str, scope: Scope) -> Iterator[str]:
    files = _files(fs, root)
    starts_inside = all(is_inside(base, root) for base in scope.bases)
    words = {files.rarest(words) for text in scope.texts for words in clues(text)} if starts_inside else {""}
    paths = (files.path(number) for number, _ in groupby(merge(*map(files.holding, words))))
    return (path for path in paths if scope.matches(fs, path) and fs.entry(path).is_file)


class _Files:
    """The paths are also one text, so that a glob meets only those which hold its clue."""

    def __init__(self, root: str, names: dict[str, tuple[str, ...]]) -> None:
        """`names` has the files of each folder."""
        self.folders = list(names)
        self._names = list(names.values())
        self._firsts = array("q", accumulate(map(len, self._names), initial=0))
        starts = [(child(folder, "")[len(root) :], own) for folder, own in names.items() if own]
        self._text = "".join([folded(start + f"\0{start}".join(own) + "\0") for start, own in starts])
        self._ends = array("q", map(re.Match.end, re.finditer("\0", self._text)))
        self._count = lru_cache(maxsize=1024)(self._text.count)

    def path(self, number: int) -> str:
        folder = bisect_right(self._firsts, number) - 1
        return child(self.folders[folder], self._names[folder][number - self._firsts[folder]])

    def rarest(self, words: list[str]) -> str:
        return min(words, key=self._count) if len(words) > 1 else words[0]

    def holding(self, word: str) -> Iterator[int]:
        start = 0
        while start < len(self._text) and (found := self._text.find(word, start)) >= 0:
            yield (number := bisect_right(self._ends, found))
            start = self._ends[number]


@cached
def _files(fs: Snapshot, root: str) -> _Files:
    """Ignored files are still among them: asking about each would cost more than asking about the matches."""
    names: dict[str, tuple[str, ...]] = {}
    plain, dotted = [root], list[str]()
    for queue in (plain, dotted):
        for folder in queue:
            names[folder], folders = _entries(fs, root, folder)
            for name in folders:
                (dotted if name[0] == "." else queue).append(child(folder, name))
    return _Files(root, names)


@cached
def _entries(fs: Snapshot, root: str, folder: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the files, and of the folders."""
    kinds = fs.names(folder)
    files = [name for name, kind in kinds.items() if kind is not Kind.FOLDER and name not in NEVER_ENTERED]
    return tuple(sorted(files)), tuple(searched_folders(fs, root, folder)) if len(files) < len(kinds) else ()
