"""The name that a folder lists for an entry, which the system may find under other names too.

Windows, macOS and exFAT ignore letter case, macOS also takes an accent in either Unicode form, and Windows has short
names. Which of these a folder does is asked of the folder itself: every system can mount the others' disks.
"""

from __future__ import annotations

import os
from collections.abc import Mapping

from agentreads.files import disk
from agentreads.files.disk import Kind
from agentreads.files.paths import chain, child, name_of


def folded(name: str) -> str:
    """The same for all the spellings that some file system takes for one."""
    return name.lower() if name.isascii() else composed(name.casefold())


def composed(name: str) -> str:
    """As keyboards write accents, and as git on macOS records them."""
    from unicodedata import normalize

    return normalize("NFC", name)


class Spellings:
    """Lists a folder only if it must, and then once."""

    def __init__(self) -> None:
        self.has_met_aliases = False  # Whether any folder has answered to a name that it does not list.
        self._exact: set[str] = set()
        self._names: dict[str, Mapping[str, str]] = {}  # By folder, then by each name, as it is and folded.

    def copy(self) -> Spellings:
        other = Spellings()
        other._exact, other._names = set(self._exact), dict(self._names)
        return other

    def forget(self, folder: str) -> None:
        self._exact.discard(folder)
        self._names.pop(folder, None)

    def listed(self, folder: str, name: str) -> str | None:
        """For a name that the system has found. None if it is no spelling of an entry, like `nul` or `PROGRA~1`."""
        if name.isascii() and name[-1:] not in ". " and "~" not in name and self._heeds_case(folder, name):
            return name
        found = self._look_up(folder, name)
        if found is None:  # It may be newer than the listing.
            names = disk.list_folder(folder)
            if names is None:
                return name
            self._names[folder] = {folded(each): each for each in names} | {each: each for each in names}
            found = self._look_up(folder, name)
        self.has_met_aliases |= found != name
        return found

    def _look_up(self, folder: str, name: str) -> str | None:
        names = self._names.get(folder, {})
        return names.get(name) or names.get(folded(name))

    def _heeds_case(self, folder: str, name: str) -> bool:
        if folder in self._exact or (other := name.swapcase()) == name:
            return True
        if folder in self._names:
            return False
        if disk.kind_of(child(folder, other)) is not Kind.MISSING:
            self.has_met_aliases = True
            return False
        self._exact.add(folder)
        return True

    def of(self, folder: str, name: str) -> str | None:
        """The entry that the system opens under this name, if any."""
        is_there = disk.kind_of(child(folder, name)) not in (Kind.MISSING, Kind.LOCKED)
        return self.listed(folder, name) if is_there else None

    def on_disk(self, path: str) -> str:
        """An absolute path, with each name that exists as its folder lists it. Links stay."""
        path, *steps = chain(None, path)
        for name in map(name_of, steps):
            path = child(path, self.of(path, name) or name)
        return path

    def real(self, path: str) -> str:
        """The one identity of a file or folder that the user names."""
        return self.on_disk(disk.named_by_user(path))

    def place(self, path: str) -> str:
        """The identity of a path that the user names, without following a link in the last place."""
        folder, name = os.path.split(os.path.abspath(path))
        folder = self.real(folder)
        return child(folder, self.of(folder, name) or name) if name else folder


def real_path(path: str) -> str:
    return Spellings().real(path)
