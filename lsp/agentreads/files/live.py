"""A snapshot that follows edits and changes on disk."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from agentreads.files.disk import Kind, ReadError
from agentreads.files.git_index import Index
from agentreads.files.hard_links import HardLinks
from agentreads.files.memo import Key, Tracker
from agentreads.files.paths import SEP, chain, name_of, parent
from agentreads.files.snapshot import Snapshot, read_index
from agentreads.files.source import Source
from agentreads.files.spellings import folded

_THIS_MACHINE = ("", "")  # Among the forks.


class LiveSnapshot(Snapshot):
    """Remembers every probe, failed ones too, by the folder whose change can alter its answer."""

    tracker: Tracker

    def __init__(self, buffers: Mapping[str, str | None] | None = None, *, as_this_machine: bool = False) -> None:
        super().__init__(buffers, Tracker(), as_this_machine=as_this_machine)
        self._probes: dict[str, dict[Key, None]] = {}  # A small dictionary takes half the room of a set.
        self._by_folded: dict[str, tuple[str, ...]] = {}  # Probed folders, however an event spells them.
        self._hard_links = HardLinks()
        self._forks: dict[tuple[str, str], LiveSnapshot] = {}

    @property
    def revision(self) -> int:
        """Grows with each change that alters an answer given earlier."""
        return self.tracker.revision

    @property
    def probed_folders(self) -> Collection[str]:
        """The real folders to watch."""
        if not self._forks:
            return self._probes.keys()
        return set(self._probes).union(*(fork.probed_folders for fork in self._forks.values()))

    def probed_in(self, folder: str) -> set[str]:
        """The files in it that were read, and the folder itself if it was asked for names."""
        own = {key[1] for key in self._probes.get(folder, ())}
        return own.union(*(fork.probed_in(folder) for fork in self._forks.values()))

    def fork(self, path: str, text: str) -> LiveSnapshot:
        """The same files, with another text at one real path. It follows every change that this snapshot is told of."""
        if (path, text) not in self._forks:
            self._forks[path, text] = LiveSnapshot({**self.buffers, path: text})
        return self._forks[path, text]

    def on_this_machine(self) -> LiveSnapshot:
        """The same files, found as the system finds them. It follows changes as a fork does."""
        if self.spellings.has_met_aliases and _THIS_MACHINE not in self._forks:
            self._forks[_THIS_MACHINE] = LiveSnapshot(self.buffers, as_this_machine=True)
        return self._forks.get(_THIS_MACHINE, self)

    def keep_forks(self, wanted: Iterable[tuple[str, str]]) -> None:
        if self._forks:
            self._forks = {key: self._forks[key] for key in (*wanted, _THIS_MACHINE) if key in self._forks}

    def set_buffer(self, path: str, text: str | None) -> None:
        """Lay unsaved text over the file at a real path. None goes back to the disk, as it is now."""
        for (own, _), fork in self._forks.items():
            if own != path:
                fork.set_buffer(path, text)
        was_open = path in self.buffers
        if text is None:
            self.buffers.pop(path, None)
        else:
            self.buffers[path] = text
        if was_open and text is not None:
            self._probe_again((_fresh_content, path))
        else:
            self._lay_buffers_over()
            for place in chain(None, path)[1:]:
                self._refresh_names(parent(place), {folded(name_of(place))})

    def refresh(self, paths: Iterable[str]) -> None:
        """Look again at these real paths, at everything below them, and at any file that has several names."""
        paths = list(paths)
        self._tell_forks(lambda fork: fork.refresh(paths))
        for path in self._hard_links.suspects(paths):
            self._probe_again((_fresh_content, path))
        changed: dict[str, set[str]] = {}
        for path in map(folded, paths):
            for folder in self._by_folded.get(parent(path), ()):
                changed.setdefault(folder, set()).add(name_of(path))
        for path in paths:
            self.spellings.forget(parent(path))
        for folder in changed:
            self.spellings.forget(folder)
        folders = {folder for path in paths for folder in self._by_folded.get(folded(path), ())}
        prefixes = tuple(folder.rstrip(SEP) + SEP for folder in folders)
        if prefixes:
            self.refresh_folders([f for f in self._probes if f in folders or f.startswith(prefixes)])
        for folder, names in changed.items():
            self._refresh_names(folder, names)

    def refresh_folders(self, folders: Iterable[str]) -> None:
        """Look again at all that was probed directly in these folders."""
        folders = list(folders)
        self._tell_forks(lambda fork: fork.refresh_folders(folders))
        for folder in folders:
            self.spellings.forget(folder)
        for folder in folders:
            for key in list(self._probes.get(folder, ())):
                self._probe_again(key)

    def forget_unused(self, *, only_recent: bool = False) -> Iterator[None]:
        """Whatever has not been asked for since the last change, with pauses. To forget too much costs only time."""
        for key in self.tracker.sweep(only_recent=only_recent):
            if key is None:
                yield
            elif key[0] in _PROBES:
                self._unlist(key)
        for fork in list(self._forks.values()):
            yield from fork.forget_unused(only_recent=only_recent)

    def _tell_forks(self, tell: Callable[[LiveSnapshot], None]) -> None:
        for fork in self._forks.values():
            before = fork.revision
            tell(fork)
            self.tracker.revision += fork.revision - before

    def _refresh_names(self, folder: str, names: set[str]) -> None:
        for key in list(self._probes.get(folder, ())):
            if _concerns(key, names):
                self._probe_again(key)

    def _probe_again(self, key: Key) -> None:
        if key in self._probes.get(_folder_of(key), ()) and not _same(self.tracker.peek(key), key[0](self, *key[1:])):
            self.tracker.discard(key)
            self._unlist(key)

    def _unlist(self, key: Key) -> None:
        folder = _folder_of(key)
        self._probes[folder].pop(key, None)
        if key[0] is _fresh_content:
            self._hard_links.forget(key[1])
        if not self._probes[folder]:
            del self._probes[folder]
            self.spellings.forget(folder)
            if others := tuple([other for other in self._by_folded.pop(folded(folder)) if other != folder]):
                self._by_folded[folded(folder)] = others

    def _probe(self, folder: str, key: Key) -> Any:
        if folder not in self._probes:
            self._probes[folder] = {}
            self._by_folded[folded(folder)] = (*self._by_folded.get(folded(folder), ()), folder)
            self.spellings.forget(folder)  # It was not watched.
        if key not in self._probes[folder]:
            key = self.tracker.with_shared_strings(key)
            self._probes[folder][key] = None
        return self.tracker.get(self, key, is_shared=True)

    def probe_kind(self, folder: str, name: str) -> Kind:
        kind: Kind = self._probe(folder, (Snapshot.probe_kind, folder, name))
        return kind

    def probe_spelling(self, folder: str, name: str) -> str | None:
        listed: str | None = self._probe(folder, (Snapshot.probe_spelling, folder, name))
        return listed

    def probe_names(self, folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
        """Agents ask much the same of each folder, so one probe holds the answers. All else rests on `.git`."""
        answers: dict[str, bool] = self._probe(folder, (_answers, folder, ".git" in names))
        for name in names:
            if name not in answers:
                answers[name] = bool(Snapshot.probe_names(self, folder, (name,)))
        return tuple([name for name in names if answers[name]])

    def probe_listing(self, folder: str) -> Mapping[str, Kind]:
        listing: Mapping[str, Kind] = self._probe(folder, (_fresh_listing, folder))
        return listing

    def probe_link(self, folder: str, name: str) -> str | None:
        target: str | None = self._probe(folder, (Snapshot.probe_link, folder, name))
        return target

    def probe_index(self, folder: str, name: str) -> Index:
        index: Index = self._probe(folder, (read_index, folder, name))
        return index

    def probe_content(self, path: str) -> Source | ReadError:
        content: Source | ReadError = self._probe(parent(path), (_fresh_content, path))
        return content


def _answers(fs: LiveSnapshot, folder: str, is_about_git: bool) -> dict[str, bool]:
    """For each name that the folder was asked for so far, whether it is there."""
    asked = fs.tracker.peek((_answers, folder, is_about_git)) or ()
    return {name: bool(Snapshot.probe_names(fs, folder, (name,))) for name in asked}


def _fresh_listing(fs: LiveSnapshot, folder: str) -> Mapping[str, Kind]:
    listing = Snapshot.probe_listing(fs, folder)
    fs._listings.clear()  # Other probes must ask the disk, or they would not see it change.
    return {fs.tracker.shared(name): kind for name, kind in listing.items()}


def _fresh_content(fs: LiveSnapshot, path: str) -> Source | ReadError:
    fs._hard_links.note(path)
    if path in fs.buffers:
        fs.tracker.note_buffer()
    is_file = Snapshot.probe_kind(fs, parent(path), name_of(path)) is Kind.FILE
    return fs.read_now(path) if is_file else ReadError.MISSING


_PROBES: set[Callable[..., Any]] = {
    Snapshot.probe_kind,
    Snapshot.probe_spelling,
    _answers,
    Snapshot.probe_link,
    read_index,
    _fresh_content,
    _fresh_listing,
}


def _folder_of(key: Key) -> str:
    path: str = key[1]
    return parent(path) if key[0] is _fresh_content else path


def _concerns(key: Key, names: set[str]) -> bool:
    """The names are folded."""
    if key[0] in (_fresh_listing, _answers):
        return True
    if key[0] is _fresh_content:
        return folded(name_of(key[1])) in names
    return folded(key[2]) in names


def _same(old: object, new: object) -> bool:
    if isinstance(old, Source) and isinstance(new, Source):
        return old.size == new.size and old.text == new.text and old.is_utf8 == new.is_utf8
    return old == new
