"""The entries of a folder that are worth offering."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.paths import child, is_inside
from agentreads.files.repository import git_ignores
from agentreads.files.snapshot import Entry, Snapshot
from agentreads.text.secrets import is_env_file

_NOISE = (".git", "node_modules", "__pycache__", ".DS_Store")


def entries(fs: Snapshot, folder: str, bound: str) -> Iterator[tuple[str, Entry]]:
    """The files and folders that lie inside `bound` once links are followed, less what git ignores. By name."""
    real = fs.entry(folder).real
    if not real or not is_inside(real, bound):
        return
    for name in sorted(fs.names(real), key=lambda name: (name.startswith("."), name.casefold())):
        if name in _NOISE or is_env_file(name) or not name.isprintable():
            continue
        entry = fs.entry(path := child(real, name))
        is_wanted = (entry.is_file or entry.is_folder) and is_inside(entry.real, bound)
        if is_wanted and not git_ignores(fs, bound, path, "/" if entry.is_folder else ""):
            yield name, entry


def fits(typed: str, name: str) -> bool:
    """As loosely as editors match: the typed letters stand in the name, in their order."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in typed.casefold())
