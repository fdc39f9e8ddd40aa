"""Which files Gemini CLI's tools refuse. A refused read loads no context file."""

from __future__ import annotations

import re

from agentreads.agents.gemini.settings import Settings
from agentreads.files.paths import chain, child, is_inside, parent, relative
from agentreads.files.patterns import Patterns, patterns
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Touch
from agentreads.text.spans import BOM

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
    steps = chain(cwd, path)[1:]
    return any(_is_listed(fs, cwd, step, "" if step == path else "/") for step in steps)


def _is_listed(fs: Snapshot, cwd: str, path: str, suffix: str) -> bool:
    """Gemini CLI reads the ignore files itself. It knows nothing of the index, or of the user's own excludes."""
    files = [(folder, ".gitignore") for folder in reversed(chain(cwd, parent(path)))]
    for folder, name in (*files, (cwd, ".git/info/exclude")):
        if source := fs.source(child(folder, name)):
            verdict = source.parsed(_ignore_file).verdict(relative(path, folder) + suffix)
            if verdict is not None:
                return verdict
    return False


def _ignore_file(text: str) -> Patterns:
    return Patterns(text.removeprefix(BOM).splitlines())
