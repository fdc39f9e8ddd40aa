"""The watches that we hold. A watch stays with a folder that is moved or deleted, not with its name."""

from __future__ import annotations

import logging
from collections.abc import Collection
from typing import NamedTuple

from agentreads.files.paths import parent
from agentreads.files.stamps import Identity, identity_of
from agentreads.server.system_watches import Listener, Stop, available_mode, start_watch
from agentreads.server.watch_plan import at_or_below, covered_by, watches_for

logger = logging.getLogger("agentreads")


class _Watch(NamedTuple):
    stop: Stop
    identity: Identity | None


class WatchSet:
    """Its methods can take long, so call them off the event loop, one at a time."""

    def __init__(self, listener: Listener) -> None:
        self.polled: set[str] = set()  # The folders that no watch covers.
        self.was_refused = False
        self._listener = listener
        self._mode = available_mode()
        self._held: dict[str, _Watch] = {}
        self._outermost: list[str] = []
        self._covered: set[str] = set()

    def follow(self, folders: set[str], workspace: Collection[str], replaced: Collection[str]) -> set[str]:
        """Returns the folders in which a change may have gone unheard."""
        wanted = watches_for(self._mode, folders, workspace)
        for folder in (self._held.keys() - wanted) | at_or_below(self._held, replaced):
            self._held.pop(folder).stop()
        heard = covered_by(self._mode, self._held, self._covered) - at_or_below(self._covered, replaced)
        self._start([folder for folder in wanted if folder not in self._held])
        self._outermost = [folder for folder in self._held if parent(folder) not in self._held]
        self._covered = covered_by(self._mode, self._held, folders)
        still_polled = (self.polled - self._covered) - at_or_below(self.polled, replaced)
        self.polled = folders - self._covered
        return folders - heard - still_polled

    def displaced(self) -> list[str]:
        """Watched folders whose name now leads elsewhere, with no watch above them to tell of it."""
        return [folder for folder in self._outermost if identity_of(folder) != self._held[folder].identity]

    def _start(self, folders: list[str]) -> None:
        for folder in folders:
            identity = identity_of(folder)
            try:
                stop = start_watch(self._mode, folder, self._listener, len(self._held))
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                continue
            except Exception as error:  # Each system has its own. Whatever it is, polling still works.
                logger.debug("No watch on %s: %r", folder, error)
                if identity is not None:
                    self.was_refused = True
                    return
            else:
                self._held[folder] = _Watch(stop, identity)
