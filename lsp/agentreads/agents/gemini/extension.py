"""An extension in a repository, as Gemini CLI would load it once a user has installed it."""

from __future__ import annotations

from agentreads.agents.gemini.context import context_file
from agentreads.agents.gemini.settings import EXTENSION_FILE, read_settings
from agentreads.files.paths import child, is_inside, resolve
from agentreads.files.repository import git_ignores
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Launch
from agentreads.model.load import Load, LoaderIssue, LoaderIssueKind
from agentreads.syntax.data import DataError, locate_json, read_json
from agentreads.text.wording import excerpt

_KEY = "contextFileName"


def installed(fs: Snapshot, launch: Launch, offering: tuple[str, ...]) -> tuple[Load, ...]:
    """Only the files that the manifest names: without a name it is GEMINI.md, which a launch there reads anyway."""
    (folder,) = launch.plugins
    manifest = fs.source(child(folder, EXTENSION_FILE))
    if manifest is None:
        return ()
    data = manifest.parsed(read_json)
    if isinstance(data, DataError):
        message = f"Gemini CLI drops the whole extension: this is not valid JSON: {excerpt(data.problem, 120)}."
        return (Load(launch, (), issues=(LoaderIssue(LoaderIssueKind.PLUGIN, manifest.path, data.span, message),)),)
    named = data.get(_KEY)
    files, issues = [], []
    for name in named if isinstance(named, list) else [named]:
        if not isinstance(name, str) or not name or not is_inside(path := resolve(folder, name), launch.cwd):
            continue
        if fs.entry(path).is_file:
            files.append(context_file(fs, read_settings(fs, launch), path, False))
        elif not git_ignores(fs, launch.cwd, path):  # A build may write it.
            message = f"Gemini CLI skips `{excerpt(name)}`: the extension has no such file."
            issues.append(
                LoaderIssue(LoaderIssueKind.PLUGIN, manifest.path, locate_json(manifest.text, (_KEY,), name), message)
            )
    return (Load(launch, tuple(files), issues=tuple(issues)),)
