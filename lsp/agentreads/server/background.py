"""The work that no keystroke waits for: the other open files, the whole workspace, and the watches."""

from __future__ import annotations

import asyncio
import gc
import logging
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress

from agentreads.analysis.workspace import Scan
from agentreads.files.paths import is_inside
from agentreads.server.documents import Documents
from agentreads.server.protocol import Input
from agentreads.server.publisher import Publisher
from agentreads.server.watcher import Watch, Watcher, watches_for

_QUIET = 0.1  # Seconds with no change before the work starts.
_SLICE = 0.001
_BREATH = 0.00005  # Without a real sleep, the thread that reads our input can wait long for the interpreter.
_POLL = 2.0
OUT_OF_WATCHES = (
    "agentreads cannot watch every folder, and looks at the rest every few seconds instead. "
    "On Linux, raise fs.inotify.max_user_watches and max_user_instances."
)

logger = logging.getLogger("agentreads")


class _OvertakenError(Exception):
    """Something changed while the work was paused."""


class Background:
    def __init__(self, documents: Documents, publisher: Publisher, source: Input, warn: Callable[[str], None]) -> None:
        self.after_scan: list[Callable[[Scan], None]] = []
        self.client_watches = False
        self._documents = documents
        self._fs = documents.workspace.fs
        self._publisher = publisher
        self._input = source
        self._warn: Callable[[str], None] | None = warn
        self._watcher = Watcher(self._heard_on_another_thread)
        self._changes: dict[str, bool] = {}
        self._unverified: set[str] = set()  # Folders that were probed before their watch began.
        self._requests = 0
        self._requested_at = 0.0
        self._task: asyncio.Task[None] | None = None
        self._poll: asyncio.Task[None] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    def request(self) -> None:
        """Something has changed. Work that is under way starts again, and keeps all that it has computed."""
        self._requests += 1
        self._requested_at = time.monotonic()
        self._loop = asyncio.get_running_loop()
        if self._task is None or self._task.done():
            self._task = self._loop.create_task(self._work())

    def disk_changed(self, paths: Iterable[str]) -> None:
        before = self._fs.revision
        self._documents.refresh(paths)
        if self._fs.revision != before:
            self.request()

    async def _work(self) -> None:
        while True:
            while (wait := self._requested_at + _QUIET - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            requests = self._requests
            try:
                await self._sliced(self._publish_everything())
                await self._follow_probes()
            except _OvertakenError:
                continue
            except Exception:
                logger.exception("A fault in agentreads stopped a scan. The next change starts another.")
            if requests == self._requests:
                return

    def _publish_everything(self) -> Generator[None, None, None]:
        for file in reversed(list(self._documents.open.values())):
            self._publisher.publish_open(file)
            yield
        scan = yield from self._documents.workspace.scan()
        yield from self._publisher.publish_scan(scan)
        for listener in self.after_scan:
            listener(scan)

    async def _sliced(self, steps: Iterator[None]) -> None:
        requests = self._requests
        pause_at = time.monotonic() + _SLICE
        for _ in steps:
            if self._input.is_arriving or time.monotonic() > pause_at:
                gc.collect(1)  # While it is little: the collector's own count misses records that replace others.
                time.sleep(_BREATH)
                await asyncio.sleep(0)
                for _ in range(100):
                    if not self._input.is_arriving:
                        break
                    await asyncio.sleep(_SLICE)
                if requests != self._requests:
                    raise _OvertakenError
                pause_at = time.monotonic() + _SLICE

    async def _follow_probes(self) -> None:
        folders = self._documents.workspace.folders
        wanted = watches_for(self._fs.probed_folders, folders, client_watches=self.client_watches)
        if not self._watcher.is_settled(wanted):
            self._unverified |= self._under(await asyncio.to_thread(self._watcher.follow, wanted))
        if self._watcher.refused and self._warn:
            self._warn(OUT_OF_WATCHES)
            self._warn = None
        if self._watcher.refused and not self._poll:
            self._poll = asyncio.create_task(self._look_at_unwatched())
        await self._sliced(self._verify())

    def _under(self, watches: set[Watch]) -> set[str]:
        trees = [folder for folder, is_recursive in watches if is_recursive]
        flat = {folder for folder, _ in watches}
        return {f for f in self._fs.probed_folders if f in flat or any(is_inside(f, tree) for tree in trees)}

    def _verify(self) -> Iterator[None]:
        while self._unverified:
            before = self._fs.revision
            self._fs.refresh_folders([self._unverified.pop()])
            if self._fs.revision != before:
                self._fs.refresh_folders(self._unverified)
                self._unverified.clear()
                self.request()
            yield

    async def _look_at_unwatched(self) -> None:
        while self._watcher.refused:
            await asyncio.sleep(_POLL)
            self._unverified |= self._under(set(self._watcher.refused))
            with suppress(_OvertakenError):
                await self._sliced(self._verify())
        self._poll = None

    def _heard_on_another_thread(self, path: str, is_folder: bool) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._heard, path, is_folder)

    def _heard(self, path: str, is_folder: bool) -> None:
        if not self._changes:  # A branch switch is one change, not thousands.
            asyncio.get_running_loop().call_later(_QUIET / 4, self._take_changes)
        self._changes[path] = is_folder or self._changes.get(path, False)

    def _take_changes(self) -> None:
        changes, self._changes = self._changes, {}
        replaced = [path for path, is_folder in changes.items() if is_folder and path in self._fs.probed_folders]
        self._watcher.note_replaced(replaced)
        self.disk_changed(changes)
        if replaced:
            self.request()
