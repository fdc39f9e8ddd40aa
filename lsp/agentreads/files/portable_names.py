"""Whether a new entry's name would do in a clone on any system."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import folded


def twins(fs: Snapshot, path: str) -> Sequence[str]:
    """The entries that Windows or macOS would take for this path, itself included."""
    folder = parent(path)
    return [child(folder, name) for name in listed_alike(fs, folder, name_of(path))]


def listed_alike(fs: Snapshot, folder: str, name: str) -> Sequence[str]:
    """The folder's names that differ from this one at most in case, or in how an accent is encoded."""
    return _by_folded_name(fs, folder).get(folded(name), ())


@cached
def _by_folded_name(fs: Snapshot, folder: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in fs.names(folder):
        found.setdefault(folded(name), []).append(name)
    return found


def unfit_for_windows(name: str) -> str:
    """Why Windows cannot hold the name, or nothing."""
    if device := re.match(r"(?i)(con|conin\$|conout\$|prn|aux|nul|com[1-9¹²³]|lpt[0-9¹²³]) *(?:\.|\Z)", name):
        return f"{device[1]} is a device there"
    if forbidden := re.search(r'[<>:"|?*\\]', name):
        return f"it allows no {forbidden[0]} in a name"
    return "the name ends in a dot or a space" if name.endswith((".", " ")) else ""
