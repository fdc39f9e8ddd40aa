"""A snapshot of a commit, in the working tree's place, read from git's objects with no checkout."""

from __future__ import annotations

import os
from collections.abc import Mapping

from agentreads.cli.diff.git import Git, Item
from agentreads.files import disk
from agentreads.files.disk import Kind, ReadError
from agentreads.files.draft import source_of
from agentreads.files.git_index import Index
from agentreads.files.paths import child, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source

_LINK = "120000"
_SUBMODULE = "160000"


class Revision(Snapshot):
    """What no commit can hold comes from the disk, so that it is no difference: ignored files, and submodules."""

    def __init__(self, git: Git, commit: str) -> None:
        super().__init__()
        self.lacking: list[str] = []  # Asked for, and not in this clone. Probes never raise.
        self._git = git
        self._index = git.index()
        self._items: dict[str, Item] = {}
        self._folders: dict[str, dict[str, Kind]] = {git.root: {}}
        self._staged: dict[str, Item] = {}  # By the path on disk, where that may not be git's.
        self._has_aliases = self.spellings.of(git.root, ".GIT") == ".git"
        self._tree = git.tree(commit)
        self._tracked: Index | None = None
        for name, item in self._tree.items():
            self._add_item(name, item)
        for name in (".git", *git.ignored()):
            path = child(git.root, name)
            path = self.spellings.on_disk(path) if self._has_aliases else path
            if path not in self._items and path not in self._folders:
                self._add(path, disk.kind_of(path))

    def _add_item(self, name: str, item: Item) -> None:
        path, staged = child(self._git.root, name), self._index.get(name)
        if staged and self._has_aliases:  # To git, a file that has changed only its spelling is the same there.
            on_disk = self.spellings.on_disk(path)
            path = path if relative(on_disk, self._git.root) in self._index else on_disk
            self._staged[path] = staged
        if item.mode == _SUBMODULE:
            self._add(path, Kind.FOLDER)
            return
        if staged and staged.is_sparse and disk.kind_of(path) is Kind.MISSING:
            return
        # Where git cannot make links, it writes the target as text.
        is_link = item.mode == _LINK and not (staged and staged.mode == _LINK and disk.kind_of(path) is Kind.FILE)
        self._items[path] = item
        self._add(path, Kind.LINK if is_link else Kind.FILE)

    def _add(self, path: str, kind: Kind) -> None:
        folder = parent(path)
        if folder not in self._folders:
            self._folders[folder] = {}
            self._add(folder, Kind.FOLDER)
        self._folders[folder].setdefault(name_of(path), kind)

    def probe_kind(self, folder: str, name: str) -> Kind:
        listing = self._folders.get(folder)
        return super().probe_kind(folder, name) if listing is None else listing.get(name, Kind.MISSING)

    def probe_names(self, folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
        listing = self._folders.get(folder)
        return super().probe_names(folder, names) if listing is None else tuple(n for n in names if n in listing)

    def probe_listing(self, folder: str) -> Mapping[str, Kind]:
        """In the disk's order: for some agents, that decides which skill wins a name."""
        listing, on_disk = self._folders.get(folder), super().probe_listing(folder)
        return on_disk if listing is None else {name: listing[name] for name in (*on_disk, *listing) if name in listing}

    def probe_link(self, folder: str, name: str) -> str | None:
        path = child(folder, name)
        return os.fsdecode(self._blob(path)) if path in self._items else super().probe_link(folder, name)

    def probe_index(self, folder: str, name: str) -> Index:
        if self._tracked is None:
            self._tracked = Index(folder, name)
            self._tracked.read_tree(self._tree)
        return self._tracked

    def read_now(self, path: str) -> Source | ReadError:
        if path not in self._items:
            return disk.read(path)
        data = self._blob(path)
        if b"\r" not in data and self._is_checked_out_with_crlf(path):
            data = data.replace(b"\n", b"\r\n")
        return source_of(path, data)

    def _is_checked_out_with_crlf(self, path: str) -> bool:
        staged = self._staged.get(path) or self._index.get(relative(path, self._git.root))
        saved = disk.read(path) if disk.kind_of(path) is Kind.FILE else None
        if staged is None or not isinstance(saved, Source) or "\r\n" not in saved.text:
            return False
        return b"\r" not in (self._git.blob(staged.object_id) or b"")

    def _blob(self, path: str) -> bytes:
        data = self._git.blob(self._items[path].object_id)
        if data is None:
            self.lacking.append(relative(path, self._git.root))
        return data or b""
