"""The work that no keystroke waits for: the other open files, and the whole workspace."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Generator, Iterable

from agentreads.analysis.workspace import Scan
from agentreads.server.documents import Documents
from agentreads.server.pacing import collect_garbage_of_start_up, in_slices
from agentreads.server.protocol import Input
from agentreads.server.publisher import Publisher
from agentreads.server.watcher import Watcher

_QUIET = 0.1  # Seconds with no change before the work starts.

logger = logging.getLogger("agentreads")


class Background:
    def __init__(self, documents: Documents, publisher: Publisher, source: Input, warn: Callable[[str], None]) -> None:
        self.after_scan: list[Callable[[Scan], None]] = []
        self._documents = documents
        self._fs = documents.workspace.fs
        self._publisher = publisher
        self._input = source
        self._watcher = Watcher(documents.workspace, source, self.disk_changed, self.request, warn)
        self._requests = 0
        self._started_with = 0
        self._requested_at = 0.0
        self._task: asyncio.Task[None] | None = None

    def request(self) -> None:
        """Something has changed. Work that is under way starts again, and keeps all that it has computed."""
        self._requests += 1
        self._requested_at = time.monotonic()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def disk_changed(self, paths: Iterable[str]) -> None:
        before = self._fs.revision
        self._documents.refresh(paths)
        if self._fs.revision != before:
            self.request()

    def _is_overtaken(self) -> bool:
        return self._started_with != self._requests

    async def _work(self) -> None:
        while True:
            while (wait := self._requested_at + _QUIET - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            collect_garbage_of_start_up()
            self._started_with = self._requests
            # Named, so that overtaken work is freed at the next quiet moment, and not while a request waits.
            steps = self._publish_everything()
            try:
                await in_slices(steps, self._input, self._is_overtaken)
            except Exception:
                logger.exception("An internal error stopped a scan. The next change starts another.")
            if not self._is_overtaken():
                self._watcher.follow_probes()
                return

    def _publish_everything(self) -> Generator[None, None, None]:
        for file in reversed(list(self._documents.open.values())):
            self._publisher.publish_open(file)
            yield
        scan = yield from self._documents.workspace.scan()
        yield from self._publisher.publish_scan(scan)
        for listener in self.after_scan:
            listener(scan)
