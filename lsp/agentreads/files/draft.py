"""The files as they would be after changes that are not written yet."""

from __future__ import annotations

from collections.abc import Mapping

from agentreads.files import disk
from agentreads.files.disk import Kind, ReadError
from agentreads.files.paths import child, is_inside, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import HEAD_SIZE, MAX_FILE_SIZE, Source


class Draft(Snapshot):
    """`contents` has bytes, which a buffer's text cannot always tell, by each file's real path before the moves."""

    def __init__(self, contents: Mapping[str, bytes], moves: tuple[tuple[str, str], ...] = ()) -> None:
        super().__init__(dict.fromkeys(contents, ""))
        self.contents = contents
        self.moves = moves

    def origin(self, path: str) -> str | None:
        """Where the entry lay before the moves. None if a move has emptied this place."""
        for old, new in reversed(self.moves):
            if is_inside(path, new):
                path = old + path[len(new) :]
            elif is_inside(path, old):
                return None
        return path

    def destination(self, path: str) -> str:
        for old, new in self.moves:
            if is_inside(path, old):
                path = new + path[len(old) :]
        return path

    def probe_kind(self, folder: str, name: str) -> Kind:
        if not self.moves:
            return super().probe_kind(folder, name)
        origin = self.origin(child(folder, name))
        return super().probe_kind(parent(origin), name_of(origin)) if origin else Kind.MISSING

    def probe_names(self, folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
        if not self.moves:
            return super().probe_names(folder, names)
        return tuple(name for name in names if self.probe_kind(folder, name) not in (Kind.MISSING, Kind.LOCKED))

    def probe_listing(self, folder: str) -> Mapping[str, Kind]:
        listing = super().probe_listing(self.origin(folder) or folder)
        ends = (self.destination(parent(end)) == folder and name_of(end) for move in self.moves for end in move)
        changed = {name: self.probe_kind(folder, name) for name in ends if name}
        if not changed:
            return listing
        return {name: kind for name, kind in {**listing, **changed}.items() if kind is not Kind.MISSING}

    def probe_link(self, folder: str, name: str) -> str | None:
        origin = self.origin(child(folder, name))
        return origin and disk.link_target(origin)

    def read_now(self, path: str) -> Source | ReadError:
        origin = self.origin(path) or path
        data = self.contents.get(origin)
        if data is not None:
            return source_of(path, data)
        found = disk.read(origin)
        return Source(path, found.data, found.size) if isinstance(found, Source) and origin != path else found


def source_of(path: str, data: bytes) -> Source:
    """As if the bytes had been read from the disk."""
    return Source(path, data[:HEAD_SIZE] if len(data) > MAX_FILE_SIZE else data, len(data))
