"""The operating system's watches. watchdog is slow to import, so each part is imported at its first use."""

from __future__ import annotations

import errno
import itertools
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from agentreads.server.watch_plan import WatchMode, mode_for

if TYPE_CHECKING:
    from watchdog.events import FileSystemEvent
    from watchdog.observers.api import BaseObserver
    from watchdog.observers.inotify_c import InotifyEvent

# Called on another thread with a path, and whether another folder may now have that name.
Listener = Callable[[str, bool], None]
Stop = Callable[[], None]

_KERNEL_LIMIT = Path("/proc/sys/fs/inotify/max_user_watches")
_WINDOWS_BATCH = 0.25  # Seconds for which events are gathered. The thread also wakes this often when there are none.
_ids = itertools.count()


def available_mode() -> WatchMode:
    return mode_for(sys.platform, has_fsevents=find_spec("_watchdog_fsevents") is not None)


def start_watch(mode: WatchMode, folder: str, listener: Listener, held: int) -> Stop:
    """`held` is how many we have already."""
    if mode is WatchMode.TREES:
        return _watch_tree(folder, listener)
    if held >= _our_share():
        raise OSError(errno.ENOSPC, "the remaining watches are left to other programs")
    return _watch_folder(folder, listener)


@cache
def _our_share() -> int:
    """The kernel's limit is for all of a user's programs together."""
    try:
        return int(_KERNEL_LIMIT.read_text(encoding="ascii")) // 2
    except OSError:
        return 4096  # Half of the lowest default.


def _watch_folder(folder: str, listener: Listener) -> Stop:
    """Below watchdog's observer, which would start a thread for each folder."""
    from watchdog.observers.inotify_c import CallbackId, InotifyFD, Mask
    from watchdog.observers.inotify_c import InotifyConstants as In

    # No reads: each scan would cause the next.
    changes = In.IN_CREATE | In.IN_DELETE | In.IN_MOVED_FROM | In.IN_MOVED_TO | In.IN_MODIFY | In.IN_ATTRIB
    mask = Mask(changes | In.IN_DELETE_SELF | In.IN_MOVE_SELF | In.IN_ONLYDIR | In.IN_DONT_FOLLOW)
    inotify, number = InotifyFD.get_instance(), CallbackId(next(_ids))
    descriptor = inotify.add_callback(os.fsencode(folder), mask, _FolderEvents(folder, listener), number)
    stop = partial(inotify.remove_callbacks, [(descriptor, number)])
    if descriptor < 0:  # The one failure that watchdog does not raise.
        stop()
        raise PermissionError(folder)
    return stop


class _FolderEvents:
    def __init__(self, folder: str, listener: Listener) -> None:
        self._folder = folder
        self._listener = listener

    def on_event(self, event: InotifyEvent) -> None:
        if event.name:
            self._listener(os.path.join(self._folder, os.fsdecode(event.name)), event.is_directory)
        else:
            self._listener(self._folder, True)

    def on_watch_deleted(self, wd: int) -> None:
        self._listener(self._folder, True)

    def on_events_lost(self) -> None:
        self._listener(self._folder, True)

    def on_queue_overflow(self) -> None:
        """`on_events_lost` follows."""


def _watch_tree(folder: str, listener: Listener) -> Stop:
    from watchdog import events

    depth = len(Path(folder).parts)

    class Handler(events.FileSystemEventHandler):
        def on_any_event(self, event: FileSystemEvent) -> None:
            for path in filter(None, (event.src_path, event.dest_path)):
                # macOS spells the watched folder as the disk does, which may differ from ours in case or accents.
                below = Path(os.fsdecode(path)).parts[depth:]
                listener(os.path.join(folder, *below), True)  # Windows does not say whether what went was a folder.

    os.scandir(folder).close()  # On Windows, watchdog would fail on a thread of its own, and not tell us why.
    kinds: list[type[FileSystemEvent]] = [events.FileModifiedEvent, events.EventsLostEvent]
    kinds += [events.FileCreatedEvent, events.FileDeletedEvent, events.FileMovedEvent, events.FileAttribEvent]
    kinds += [events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent, events.DirAttribEvent]
    observer = tree_observer()
    observer.schedule(Handler(), folder, recursive=True, event_filter=kinds)
    observer.start()
    return observer.stop


def tree_observer() -> BaseObserver:
    """By name, since watchdog's own choice can fall back to kqueue."""
    if sys.platform == "win32":
        from watchdog.observers import winapi
        from watchdog.observers.read_directory_changes import WindowsApiObserver

        no_reads = winapi.WATCHDOG_FILE_NOTIFY_FLAGS & ~winapi.FILE_NOTIFY_CHANGE_LAST_ACCESS
        return WindowsApiObserver(timeout=_WINDOWS_BATCH, notify_filter=no_reads)
    from watchdog.observers.fsevents import FSEventsObserver

    return FSEventsObserver()
