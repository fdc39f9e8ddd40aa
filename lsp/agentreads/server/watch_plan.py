"""Which folders get a watch, on each system. Nothing here touches the disk."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from enum import Enum

from agentreads.files.paths import parent


class WatchMode(Enum):
    FOLDERS = "a watch on each folder"
    TREES = "a recursive watch on each workspace folder"
    POLLING = "no watch"


def mode_for(platform: str, *, has_fsevents: bool) -> WatchMode:
    """`platform` is as `sys.platform` gives it."""
    if platform == "linux":
        return WatchMode.FOLDERS  # A recursive watch would take one of the kernel's for each folder in `node_modules`.
    if platform == "win32":
        return WatchMode.TREES  # A watch is an open handle, and no folder above one can be renamed.
    if platform == "darwin" and has_fsevents:
        return WatchMode.TREES  # A stream reports all below its folder: one on `/` would hear the whole disk.
    return WatchMode.POLLING  # What is left is kqueue, which holds every entry of a watched folder open.


def with_ancestors(folders: Iterable[str]) -> set[str]:
    """To move any of these is to change what lies below it."""
    found: set[str] = set()
    for folder in folders:
        step = folder
        while step not in found:
            found.add(step)
            step = parent(step)
    return found


def watches_for(mode: WatchMode, folders: Collection[str], workspace: Iterable[str]) -> list[str]:
    """Each folder comes before those below it, so that no move falls between two watches."""
    if mode is WatchMode.POLLING:
        return []
    if mode is WatchMode.FOLDERS:
        return sorted(folders, key=lambda folder: (len(folder), folder))
    tops = {top for top in workspace if top in folders}
    return sorted(top for top in tops if parent(top) == top or not at_or_below([parent(top)], tops))


def covered_by(mode: WatchMode, watches: Collection[str], folders: Iterable[str]) -> set[str]:
    """The folders whose changes these watches report. All others must be polled."""
    return at_or_below(folders, watches) if mode is WatchMode.TREES else {f for f in folders if f in watches}


def at_or_below(folders: Iterable[str], tops: Collection[str]) -> set[str]:
    is_below = dict.fromkeys(tops, True)
    found = set()
    for folder in folders if tops else ():
        steps, step = [], folder
        while step not in is_below:
            is_below[step] = False
            steps.append(step)
            step = parent(step)
        if is_below[step]:
            is_below.update(dict.fromkeys(steps, True))
            found.add(folder)
    return found
