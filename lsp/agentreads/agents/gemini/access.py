"""Which files Gemini CLI's tools refuse. A refused read loads no context file."""

from __future__ import annotations

import re

from agentreads.agents.gemini.settings import Settings
from agentreads.files.paths import child, is_inside, parent, relative
from agentreads.files.repository import git_ignores, git_ignores_folder, patterns, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Touch

_BLOCKED = r"(?i)(?:^|/)(?:\.git|node_modules|\.env(?!\.(?:example|sample|template|dist)(?:/|$))(?:\.[^/]*)?)(?:/|$)"


def may_touch(fs: Snapshot, settings: Settings, workspace: list[str], touch: Touch) -> bool:
    """`workspace` is the working directory, then the included folders."""
    entry = fs.entry(touch.file or touch.folder)
    real = entry.real or touch.folder
    top = next((top for top in workspace if is_inside(real, top)), None)
    if top is None or (real != top and re.search(_BLOCKED, relative(real, top))):
        return False
    if touch.file is None:
        return True
    return entry.is_file and not any(_is_ignored(fs, settings, workspace[0], path) for path in {touch.file, real})


def _is_ignored(fs: Snapshot, settings: Settings, cwd: str, path: str) -> bool:
    """Ignore files above the working directory do not count."""
    if not is_inside(path, cwd):
        return False
    if settings.respects_gemini_ignore and fs.present(cwd, (".geminiignore",)):
        lines = tuple(fs.text(child(cwd, ".geminiignore")).splitlines())
        if patterns(fs, lines).covers(relative(path, cwd)):
            return True
    if not settings.respects_git_ignore or repository_root(fs, cwd) is None:
        return False
    return git_ignores_folder(fs, cwd, parent(path)) or git_ignores(fs, cwd, path)
