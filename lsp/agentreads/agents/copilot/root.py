"""The folder that Copilot CLI takes for the project."""

from __future__ import annotations

import re

from agentreads.files.memo import cached
from agentreads.files.paths import child, parent
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Launch


def git_root(fs: Snapshot, launch: Launch) -> str | None:
    """A repository that is judged alone stands for any clone of it, and a clone's `.git` is sound."""
    return repository_root(fs, launch.cwd) if launch.host.ceiling else _sound_root(fs, launch.cwd)


@cached
def _sound_root(fs: Snapshot, folder: str) -> str | None:
    root = repository_root(fs, folder)
    if root is None or _is_sound(fs, child(root, ".git")):
        return root
    return None if parent(root) == root else _sound_root(fs, parent(root))


def _is_sound(fs: Snapshot, git: str) -> bool:
    if fs.entry(git).is_file:
        return fs.text(git).startswith("gitdir:")
    has_folders = all(fs.entry(child(git, name)).is_folder for name in ("objects", "refs"))
    return has_folders and bool(re.match(r"ref:\s*refs/|[0-9a-fA-F]{40}", fs.text(child(git, "HEAD"))))
