"""The files as they stand: each question about the disk is asked once, and its answer holds."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from agentreads.files import disk
from agentreads.files.disk import Kind, ReadError
from agentreads.files.memo import Memo, Tracker, cached
from agentreads.files.paths import SEP, chain, child, name_of, parent
from agentreads.files.source import Source
from agentreads.files.spellings import Spellings, composed
from agentreads.records import NamedTuple
from agentreads.text.spans import BOM

if TYPE_CHECKING:
    from agentreads.files.git_index import Index

_MAX_LINKS = 40  # As Linux.
MAX_COMPONENTS = 150  # Keeps a token such as a/a/a/... from exhausting the stack.


class Entry(NamedTuple):
    kind: Kind  # After following links, so never LINK.
    real: str  # As it is spelled on disk. Empty if the path does not resolve.
    is_link: bool  # The last component.

    @property
    def is_file(self) -> bool:
        return self.kind is Kind.FILE

    @property
    def is_folder(self) -> bool:
        return self.kind is Kind.FOLDER

    @property
    def exists(self) -> bool:
        return bool(self.real)


_MISSING = Entry(Kind.MISSING, "", False)
_BROKEN_LINK = Entry(Kind.MISSING, "", True)
_LOCKED = Entry(Kind.LOCKED, "", False)
_READ_ERRORS = {Kind.FOLDER: ReadError.FOLDER, Kind.SPECIAL: ReadError.SPECIAL, Kind.LOCKED: ReadError.DENIED}


class Snapshot(Memo):
    """`buffers` maps a real path to its unsaved text, or to None for a file that is taken as deleted.

    A name exists only as its folder lists it, as on Linux. With `as_this_machine`, it does if the system finds it.
    """

    def __init__(
        self,
        buffers: Mapping[str, str | None] | None = None,
        tracker: Tracker | None = None,
        *,
        as_this_machine: bool = False,
    ) -> None:
        super().__init__(tracker)
        self.as_this_machine = as_this_machine
        self.spellings = Spellings()
        self.buffers: dict[str, str | None] = dict(buffers or {})
        self._overlay: dict[str, dict[str, Kind]] = {}
        self._listings: dict[str, dict[str, Kind]] = {}
        self._following: list[str] = []
        self._lay_buffers_over()

    def aside(self, buffers: Mapping[str, str | None]) -> Snapshot:
        """A snapshot for one use, with more buffers. This one neither keeps nor watches what is read there."""
        other = Snapshot({**self.buffers, **buffers})
        other.spellings = self.spellings.copy()
        return other

    def with_same_names(self) -> Snapshot:
        """This one, or one that it lies over and in which only the text of Markdown files differs."""
        return self

    @cached
    def entry(self, path: str) -> Entry:
        """Resolves as POSIX `realpath` does: every component must exist, and `..` applies after links."""
        folder, _, name = (path if SEP == "/" else path.replace("/", SEP)).rpartition(SEP)
        if len(folder) < 3 or SEP != "/":
            folder, name = os.path.split(path)
            if folder == path:
                return Entry(Kind.FOLDER, root, False) if (root := disk.real_root(path)) else _MISSING
        elif len(folder) > 2 * MAX_COMPONENTS and folder.count(SEP) > MAX_COMPONENTS:
            return _MISSING
        above = self.entry(folder)
        if above.kind is not Kind.FOLDER:
            return _LOCKED if above is _LOCKED else _MISSING
        if name in ("", ".", ".."):
            return Entry(Kind.FOLDER, parent(above.real) if name == ".." else above.real, False)
        kind = self.probe_kind(above.real, name)
        if kind is Kind.MISSING:
            listed = self._spelling(above.real, name)
            if listed == name:
                return _MISSING
            name, kind = listed, self.probe_kind(above.real, listed)
        if kind is Kind.LINK:
            return self._follow(above.real, name)
        real = child(above.real, name)
        return _LOCKED if kind is Kind.LOCKED else Entry(kind, path if path == real else real, False)  # One string.

    def _spelling(self, folder: str, name: str) -> str:
        """Of the entry that the name leads to. Git on macOS records accents composed, so that form works in a clone."""
        if name.isascii() and not self.as_this_machine:
            return name
        listed = self._namesake(folder, name)
        return listed if listed and (self.as_this_machine or composed(listed) == name) else name

    def _namesake(self, folder: str, name: str) -> str | None:
        listed = self.probe_spelling(folder, name) if self.probe_kind(folder, name) is Kind.MISSING else None
        return listed if listed and self.probe_kind(folder, listed) is not Kind.MISSING else None

    def namesake(self, path: str) -> str | None:
        """The entry of another spelling that a write to this path would hit, on this machine."""
        folder = self.entry(parent(path))
        listed = self._namesake(folder.real, name_of(path)) if folder.is_folder and name_of(path) else None
        return listed and child(folder.real, listed)

    def _follow(self, folder: str, name: str) -> Entry:
        link = child(folder, name)
        target = self.probe_link(folder, name)
        if target is None:
            return _BROKEN_LINK
        if link in self._following or len(self._following) > _MAX_LINKS:
            raise RecursionError
        self._following.append(link)
        try:
            found = self.entry(os.path.join(folder, target))
        except RecursionError:
            if len(self._following) > 1:
                raise  # The links on the way must not be remembered as broken: that depends on where we began.
            return _BROKEN_LINK
        finally:
            self._following.pop()
        return Entry(found.kind, found.real, True)

    def read(self, path: str) -> Source | ReadError:
        entry = self.entry(path)
        if entry.kind is Kind.FILE:
            return self.probe_content(entry.real)
        return _READ_ERRORS.get(entry.kind, ReadError.BROKEN_LINK if entry.is_link else ReadError.MISSING)

    def source(self, path: str) -> Source | None:
        found = self.read(path)
        return found if isinstance(found, Source) else None

    def text(self, path: str) -> str:
        """Empty for a file that cannot be read."""
        found = self.read(path)
        return found.text if isinstance(found, Source) else ""

    def names(self, folder: str) -> Mapping[str, Kind]:
        """A folder's entries, in the file system's own order."""
        entry = self.entry(folder)
        return self.probe_listing(entry.real) if entry.kind is Kind.FOLDER else {}

    def present(self, folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
        """Those of the names that the folder has, broken links included."""
        entry = self.entry(folder)
        if entry.kind is not Kind.FOLDER:
            return ()
        if self.as_this_machine:
            return tuple(name for name in names if self.probe_names(entry.real, (self._spelling(entry.real, name),)))
        return self.probe_names(entry.real, names)

    def identity(self, path: str) -> str:
        """The real path, or for a file that does not resolve, its place in its real folder."""
        real = self.entry(path).real
        return real or self.place(path)

    def place(self, path: str) -> str:
        """The path with every link but the last component resolved."""
        folder, name = parent(path), name_of(path)
        if folder == path:
            return path
        real = self.entry(folder).real
        return child(real, name and self._spelling(real, name)) if real else child(self.place(folder), name)

    # The probes: all that touches the disk. Their arguments are real paths.

    def probe_kind(self, folder: str, name: str) -> Kind:
        if folder in self._overlay and name in self._overlay[folder]:
            return self._overlay[folder][name]
        listing = self._listings.get(folder)
        if listing is not None:
            return listing.get(name, Kind.MISSING)
        kind = disk.kind_of(child(folder, name))
        if kind is Kind.MISSING or kind is Kind.LOCKED:
            return kind
        return kind if self.spellings.listed(folder, name) == name else Kind.MISSING

    def probe_spelling(self, folder: str, name: str) -> str | None:
        return self.spellings.of(folder, name)

    def probe_names(self, folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
        listing = self._listings.get(folder)
        if listing is not None:
            return tuple(filter(listing.__contains__, names))
        absent = (Kind.MISSING, Kind.LOCKED)
        return tuple([name for name in names if Snapshot.probe_kind(self, folder, name) not in absent])

    def probe_listing(self, folder: str) -> Mapping[str, Kind]:
        listing = self._listings.get(folder)
        if listing is None:
            on_disk = disk.list_folder(folder)
            listing = on_disk or {}
            if folder in self._overlay:
                merged = listing | self._overlay[folder]
                listing = {name: kind for name, kind in merged.items() if kind is not Kind.MISSING}
            if on_disk is not None:
                self._listings[folder] = listing
        return listing

    def learn_listing(self, folder: str, listing: dict[str, Kind]) -> bool:
        """Take a probe's answer from a fork. False if this one has its own by now."""
        return self._listings.setdefault(folder, listing) is listing

    def probe_link(self, folder: str, name: str) -> str | None:
        return disk.link_target(child(folder, name))

    def probe_index(self, folder: str, name: str) -> Index:
        known: dict[str, Index] = self.values["index"]
        if folder not in known:
            known[folder] = read_index(self, folder, name)
        return known[folder]

    def probe_content(self, path: str) -> Source | ReadError:
        known: dict[str, Source | ReadError] = self.values["content"]
        if path not in known:
            known[path] = self.read_now(path)
        return known[path]

    def read_now(self, path: str) -> Source | ReadError:
        buffer = self.buffers.get(path)
        if buffer is None:
            return disk.read(path)
        saved = disk.read(path) if disk.kind_of(path) is Kind.FILE else None
        if isinstance(saved, Source):
            if saved.is_shown_as(buffer):
                return saved
            if saved.text.startswith(BOM) and not buffer.startswith(BOM):
                buffer = BOM + buffer  # The editor hides it, and will write it back.
        data = buffer.encode("utf-8", "replace")
        return Source(path, data, len(data))

    def _lay_buffers_over(self) -> None:
        self._overlay = {}
        for path, text in sorted(self.buffers.items()):  # If one lies below another, the folder wins.
            self._overlay.setdefault(parent(path), {})[name_of(path)] = Kind.MISSING if text is None else Kind.FILE
            if text is not None:
                for folder in chain(None, parent(path))[1:]:
                    self._overlay.setdefault(parent(folder), {})[name_of(folder)] = Kind.FOLDER


def read_index(fs: Snapshot, folder: str, name: str) -> Index:
    from agentreads.files.git_index import Index  # Only an ignored place calls for it.

    return Index(folder, name)
