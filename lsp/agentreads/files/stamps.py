"""Telling by `stat` alone where a live snapshot may be out of date. No file is opened."""

from __future__ import annotations

from collections.abc import Mapping

from agentreads.files.disk import status_of
from agentreads.files.live import LiveSnapshot

Identity = tuple[int, int]
_Stamp = tuple[int, ...] | None


def identity_of(path: str) -> Identity | None:
    stamp = _stamp_of(path)
    return None if stamp is None else (stamp[0], stamp[1])


def _stamp_of(path: str) -> _Stamp:
    status = status_of(path)
    if status is None:
        return None
    return (status.st_dev, status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def paths_behind(fs: LiveSnapshot, folder: str) -> set[str]:
    """The folder, whose stamp changes with its names, and the files in it that were read."""
    return {folder, *fs.probed_in(folder)}


class Stamps:
    def __init__(self) -> None:
        self._known: dict[str, dict[str, _Stamp]] = {}
        self._recent: set[str] = set()

    def changed(self, paths: Mapping[str, set[str]]) -> set[str]:
        """Of these folders, each with the paths behind it, those to look at again.

        Each is named in the next round too: a second change within one tick of a coarse clock leaves the same stamp.
        """
        now = {folder: {path: _stamp_of(path) for path in own} for folder, own in paths.items()}
        different = {folder for folder, stamps in now.items() if stamps != self._known.get(folder)}
        result = different | (self._recent & now.keys())
        self._known, self._recent = now, different
        return result
