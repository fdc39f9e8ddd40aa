"""Hearing of changes on disk where the client does not tell of them."""

from __future__ import annotations

import logging
import os
import warnings
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

from agentreads.files.paths import is_inside

if TYPE_CHECKING:
    from watchdog.events import FileSystemEvent
    from watchdog.observers.api import BaseObserver, ObservedWatch

# Each watch is a thread. With more folders than this, one recursive watch serves a whole workspace folder, though it
# cannot leave out `node_modules`.
_MAX_FLAT_WATCHES = 100

Watch = tuple[str, bool]  # A real folder, and whether all below it is watched too.


def watches_for(probed: Collection[str], workspace: Collection[str], *, client_watches: bool) -> set[Watch]:
    if not client_watches and len(probed) <= _MAX_FLAT_WATCHES:
        return {(folder, False) for folder in probed}
    prefixes = tuple(top.rstrip(os.sep) + os.sep for top in workspace)
    outside = {(folder, False) for folder in probed if not (folder + os.sep).startswith(prefixes)}
    return outside if client_watches else outside | {(top, True) for top in workspace}


class Watcher:
    """`on_change` is called on another thread, with a path and whether it is a folder's."""

    def __init__(self, on_change: Callable[[str, bool], None]) -> None:
        self._on_change = on_change
        self._observer: BaseObserver | None = None
        self._active: dict[Watch, ObservedWatch] = {}
        self._replaced: set[str] = set()
        self.refused: set[Watch] = set()  # For want of resources. Whoever needs these must poll.

    def note_replaced(self, folders: Iterable[str]) -> None:
        """A watch stays with a folder that is deleted or moved, not with its name."""
        self._replaced.update(folders)

    def is_settled(self, wanted: set[Watch]) -> bool:
        return not self._replaced and wanted == self._active.keys() | self.refused

    def follow(self, wanted: set[Watch]) -> set[Watch]:
        """Returns the watches that are new. It can take long, so call it off the event loop."""
        replaced, self._replaced = self._replaced, set()
        for watch in list(self._active):
            if self._observer and (watch not in wanted or any(is_inside(watch[0], gone) for gone in replaced)):
                self._observer.unschedule(self._active.pop(watch))
        self.refused &= wanted
        new = wanted - self._active.keys() - self.refused
        for watch in sorted(new):
            try:
                self._active[watch] = self._schedule(*watch)
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                new.discard(watch)  # Its parent is watched, and tells when it appears.
            except (OSError, RuntimeError):
                self.refused.add(watch)
        return new

    def _schedule(self, folder: str, is_recursive: bool) -> ObservedWatch:
        from watchdog import events  # Slow to import.
        from watchdog.observers import Observer

        if self._observer is None:
            self._observer = Observer()
            self._observer.start()
            # A folder that is renamed right after it is made is watched twice, to no harm.
            warnings.filterwarnings("ignore", "Callback with id", RuntimeWarning)
            logging.getLogger("watchdog.observers.inotify").addFilter(self._notice_refusal)
        if len(self._active) >= 2 * _MAX_FLAT_WATCHES:
            raise OSError("too many watches")
        handler = events.FileSystemEventHandler()
        handler.on_any_event = self._heard  # type: ignore[method-assign]
        # Reads are events too, and each scan would cause the next.
        kinds: list[type[FileSystemEvent]] = [
            events.FileCreatedEvent,
            events.FileModifiedEvent,
            events.FileDeletedEvent,
        ]
        kinds += [events.FileMovedEvent, events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent]
        kinds += [events.FileAttribEvent, events.DirAttribEvent, events.EventsLostEvent]
        return self._observer.schedule(handler, folder, recursive=is_recursive, event_filter=kinds)

    def _notice_refusal(self, record: logging.LogRecord) -> bool:
        """watchdog only logs that a new folder got no watch. To watch its tree afresh brings the error out."""
        is_refusal = any(isinstance(argument, OSError) for argument in record.args or ())
        for folder, is_recursive in list(self._active) if is_refusal else ():
            if is_recursive:
                self._on_change(folder, True)
        return not is_refusal

    def _heard(self, event: FileSystemEvent) -> None:
        for path in filter(None, (event.src_path, event.dest_path)):
            self._on_change(os.fsdecode(path), event.is_directory)
