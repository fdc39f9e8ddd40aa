"""The files as they would be after changes that are not written yet."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from agentreads.files.disk import Kind, ReadError
from agentreads.files.memo import Memo
from agentreads.files.paths import child, is_inside, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import HEAD_SIZE, MAX_FILE_SIZE, Source

if TYPE_CHECKING:
    from agentreads.files.git_index import Index


class Draft(Snapshot):
    """Changes laid over `base`, which serves all the rest, as it has read and parsed it already.

    `contents` has bytes, which a buffer's text cannot always tell, by each file's real path before the moves.
    `links` has what each new symbolic link holds, by its place before the moves.
    """

    def __init__(
        self,
        contents: Mapping[str, bytes],
        moves: tuple[tuple[str, str], ...] = (),
        base: Snapshot | None = None,
        links: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.contents = contents
        self.moves = moves
        self.links = links or {}
        self.base = base or Snapshot()
        self._made: dict[str, dict[str, Kind]] = {}  # The new files and the ends of moves, and folders on the way.
        for path in contents:
            self._make(self.destination(path), Kind.FILE)
        for path in self.links:
            self._make(self.destination(path), Kind.LINK)
        for index, (old, new) in enumerate(moves):
            origin = _origin(old, moves[:index]) or old
            self._make(_destination(new, moves[index + 1 :]), self.base.probe_kind(parent(origin), name_of(origin)))

    def _make(self, path: str, kind: Kind) -> None:
        folder = parent(path)
        self._made.setdefault(folder, {})[name_of(path)] = kind
        if parent(folder) != folder and self.probe_kind(parent(folder), name_of(folder)) is Kind.MISSING:
            self._make(folder, Kind.FOLDER)

    def origin(self, path: str) -> str | None:
        """Where the entry lay before the moves. None if a move has emptied this place."""
        return _origin(path, self.moves)

    def destination(self, path: str) -> str:
        return _destination(path, self.moves)

    def changes(self, path: str) -> bool:
        """Whether it edits or moves the file with this real path."""
        return path in self.contents or self.destination(path) != path

    def then(self, later: Draft) -> Draft:
        """One draft for this one and another that lies over it."""
        contents = {self.origin(path) or path: data for path, data in later.contents.items()}
        links = {self.origin(path) or path: link for path, link in later.links.items()}
        return Draft({**self.contents, **contents}, self.moves + later.moves, self.base, {**self.links, **links})

    def oldest_with(self, path: str) -> Memo:
        real = self.identity(path)
        is_same = real not in self.contents and self.origin(real) == real and self.base.entry(path) == self.entry(path)
        return self.base.oldest_with(path) if is_same else self

    def with_same_names(self) -> Snapshot:
        return self.base.with_same_names() if self.only_edits_prose else self

    @cached_property
    def only_edits_prose(self) -> bool:
        is_edited = (path.endswith((".md", ".mdc")) and self.base.entry(path).is_file for path in self.contents)
        return not self.moves and not self.links and all(is_edited)

    def probe_kind(self, folder: str, name: str) -> Kind:
        if folder in self._made and name in self._made[folder]:
            return self._made[folder][name]
        if not self.moves:
            return self.base.probe_kind(folder, name)
        origin = self.origin(child(folder, name))
        return self.base.probe_kind(parent(origin), name_of(origin)) if origin else Kind.MISSING

    def probe_spelling(self, folder: str, name: str) -> str | None:
        return self.base.probe_spelling(self.origin(folder) or folder, name)

    def probe_names(self, folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
        if not self.moves and folder not in self._made:
            return self.base.probe_names(folder, names)
        return tuple(name for name in names if self.probe_kind(folder, name) not in (Kind.MISSING, Kind.LOCKED))

    def probe_listing(self, folder: str) -> Mapping[str, Kind]:
        listing = self.base.probe_listing(self.origin(folder) or folder)
        if not self.moves and folder not in self._made:
            return listing
        kept = {name: kind for name, kind in listing.items() if self.origin(child(folder, name))}
        return kept | self._made.get(folder, {})

    def probe_link(self, folder: str, name: str) -> str | None:
        origin = self.origin(child(folder, name))
        return origin and (self.links.get(origin) or self.base.probe_link(parent(origin), name_of(origin)))

    def probe_index(self, folder: str, name: str) -> Index:
        return self.base.probe_index(folder, name)

    def read_now(self, path: str) -> Source | ReadError:
        origin = self.origin(path) or path
        data = self.contents.get(origin)
        if data is not None:
            return source_of(path, data)
        found = self.base.probe_content(origin)
        return Source(path, found.data, found.size) if isinstance(found, Source) and origin != path else found


def _origin(path: str, moves: tuple[tuple[str, str], ...]) -> str | None:
    for old, new in reversed(moves):
        if is_inside(path, new):
            path = old + path[len(new) :]
        elif is_inside(path, old):
            return None
    return path


def _destination(path: str, moves: tuple[tuple[str, str], ...]) -> str:
    for old, new in moves:
        if is_inside(path, old):
            path = new + path[len(old) :]
    return path


def source_of(path: str, data: bytes) -> Source:
    """As if the bytes had been read from the disk."""
    return Source(path, data[:HEAD_SIZE] if len(data) > MAX_FILE_SIZE else data, len(data))
