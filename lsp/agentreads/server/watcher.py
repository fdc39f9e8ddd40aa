"""Keeping the snapshot true to the disk, whatever the client reports of it.

Each probed folder is watched or polled, and is looked at again after its watch begins: so no change falls in a gap.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from agentreads.analysis.workspace import Workspace
from agentreads.files.paths import parent
from agentreads.files.stamps import Stamps, paths_behind
from agentreads.server.pacing import in_slices
from agentreads.server.protocol import Input
from agentreads.server.watch_plan import with_ancestors
from agentreads.server.watch_set import WatchSet

_BATCH = 0.025  # A branch switch is one change, not thousands.
POLL = 2.0
_REST = 200  # A round of polling is followed by at least this many times its cost in rest.
OUT_OF_WATCHES = (
    "agentreads cannot watch every folder, and looks at the rest every few seconds instead. "
    "On Linux, raise fs.inotify.max_user_watches and max_user_instances."
)

logger = logging.getLogger("agentreads")


class Watcher:
    """`refresh` looks again at paths that may have changed. `rescan` is called when the snapshot has changed."""

    def __init__(
        self,
        workspace: Workspace,
        source: Input,
        refresh: Callable[[list[str]], None],
        rescan: Callable[[], None],
        warn: Callable[[str], None],
    ) -> None:
        self._workspace = workspace
        self._fs = workspace.fs
        self._input = source
        self._refresh = refresh
        self._rescan = rescan
        self._warn: Callable[[str], None] | None = warn
        self._watches = WatchSet(self._heard_on_another_thread)
        self._stamps = Stamps()
        self._planned_for: tuple[set[str], list[str]] = (set(), [])  # The probed folders and the workspace's.
        self._folders: set[str] = set()
        self._replaced: set[str] = set()
        self._events: deque[tuple[str, bool]] = deque()
        self._is_batch_open = False
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def follow_probes(self) -> None:
        if self._task is None:
            self._loop = asyncio.get_running_loop()
            self._task = self._loop.create_task(self._run())
        self._wake.set()

    async def _run(self) -> None:
        poll_at = time.monotonic() + POLL
        while True:
            with suppress(TimeoutError):  # A hover can probe a new folder too, and no scan follows it.
                await asyncio.wait_for(self._wake.wait(), poll_at - time.monotonic())
            self._wake.clear()
            try:
                await self._follow()
                if time.monotonic() >= poll_at:
                    cost = await self._poll()
                    poll_at = time.monotonic() + max(POLL, cost * _REST)
            except Exception:
                logger.exception("An internal error interrupted the watch on the disk.")
                await asyncio.sleep(POLL)

    async def _follow(self) -> None:
        if not self._replaced and self._planned_for == (self._fs.probed_folders, self._workspace.folders):
            return
        probed, workspace = self._planned_for = (set(self._fs.probed_folders), list(self._workspace.folders))
        self._folders = await asyncio.to_thread(with_ancestors, probed)
        replaced, self._replaced = self._replaced, set()
        unheard = await asyncio.to_thread(self._watches.follow, self._folders, workspace, replaced)
        if self._watches.was_refused and self._warn:
            self._warn(OUT_OF_WATCHES)
            self._warn = None
        await in_slices(self._look_again(unheard), self._input)

    async def _poll(self) -> float:
        """Returns the processor time that the stamps took."""
        paths: dict[str, set[str]] = {}

        def gather() -> Iterator[None]:
            for folder in self._watches.polled:
                paths[folder] = paths_behind(self._fs, folder)
                yield

        def compare() -> tuple[set[str], list[str], float]:
            start = time.thread_time()
            return self._stamps.changed(paths), self._watches.displaced(), time.thread_time() - start

        await in_slices(gather(), self._input)
        changed, displaced, cost = await asyncio.to_thread(compare)  # A drive that is gone can be slow to say so.
        self._note_replaced(displaced)
        await in_slices(self._look_again(changed), self._input)
        self._refresh([])  # A write through a hard link elsewhere is announced to no watch of ours.
        return cost

    def _look_again(self, folders: Iterable[str]) -> Iterator[None]:
        for folder in folders:
            before = self._fs.revision
            self._fs.refresh_folders([folder])
            if self._fs.revision != before:
                self._refresh([])  # An open file may have become a link.
                self._rescan()
            yield

    def _note_replaced(self, folders: list[str]) -> None:
        if folders:
            self._replaced.update(folders)
            self._wake.set()

    def _heard_on_another_thread(self, path: str, may_be_folder: bool) -> None:
        if path not in self._folders and parent(path) not in self._folders:
            return  # A recursive watch also hears `node_modules`.
        self._events.append((path, may_be_folder))
        if not self._is_batch_open:
            self._is_batch_open = True
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._loop.call_later, _BATCH, self._take_events)

    def _take_events(self) -> None:
        self._is_batch_open = False
        events = {self._events.popleft() for _ in range(len(self._events))}
        folders = {path for path, may_be_folder in events if may_be_folder and path in self._folders}
        self._note_replaced(list(folders))
        if events:
            self._refresh(list({path for path, _ in events}))
