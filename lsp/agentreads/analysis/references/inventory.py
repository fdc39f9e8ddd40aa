"""All in a project that may point at a file, and the folders from which its paths may start."""

from __future__ import annotations

from agentreads.analysis.projects.layout import (
    OWN_FOLDERS,
    holder_of,
    is_instruction_file,
    is_skill_name,
    launch_folder_of,
)
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative
from agentreads.files.repository import git_ignores
from agentreads.files.snapshot import Snapshot
from agentreads.records import NamedTuple
from agentreads.syntax.prose import is_prose

_NEVER_ENTERED = (".git", "node_modules")
_PLUGIN_MARKS = (".claude-plugin", ".codex-plugin", ".cursor-plugin", "gemini-extension.json")
_PLUGIN_PARTS = ("commands", "agents", "hooks")
_AGENT_FOLDERS = (*sorted(OWN_FOLDERS), ".cursor", ".opencode", *_PLUGIN_MARKS)
_MANIFESTS = ("gemini-extension.json", "plugin.json", "opencode.json", "opencode.jsonc", ".mcp.json", ".aider.conf.yml")
_SETTINGS_AND_SCRIPTS = (".json", ".jsonc", ".toml", ".yaml", ".yml", ".sh", ".ps1", ".py", ".js", ".mjs", ".ts")


class Inventory(NamedTuple):
    links: list[str]  # Symbolic links.
    prose: list[str]
    manifests: list[str]  # With the agents' settings and scripts.


class Homes(NamedTuple):
    """Around one file."""

    project: str  # Where an agent that uses the file is started.
    skill: str | None
    plugin: str | None


@cached
def inventory(fs: Snapshot, root: str) -> Inventory:
    """Less the folders that git ignores, unless they are an agent's, and less the repositories inside this one."""
    found = Inventory([], [], [])
    pending = [root]
    while pending:
        folder = pending.pop()
        names = fs.names(folder)
        if folder != root and ".git" in names:
            continue
        is_own = is_agents_folder(fs, root, folder)
        for name, kind in sorted(names.items()):
            path = child(folder, name)
            if kind is Kind.LINK:
                found.links.append(path)
            elif kind is Kind.FOLDER and name not in _NEVER_ENTERED:
                is_kept = name in _AGENT_FOLDERS or (name_of(folder) in _AGENT_FOLDERS and name != "worktrees")
                if is_kept or not git_ignores(fs, root, path, "/"):
                    pending.append(path)
            elif kind is Kind.FILE and is_prose(path):
                found.prose.append(path)
            elif kind is Kind.FILE and (name in _MANIFESTS or (is_own and name.endswith(_SETTINGS_AND_SCRIPTS))):
                found.manifests.append(path)
    return found


@cached
def _enclosing(fs: Snapshot, root: str, folder: str) -> tuple[str | None, str | None]:
    """The innermost skill and plugin."""
    if not is_inside(folder, root):
        return None, None
    skill, plugin = (None, None) if folder == root else _enclosing(fs, root, parent(folder))
    names = fs.names(folder)
    is_plugin = any(mark in names for mark in _PLUGIN_MARKS)
    return folder if any(map(is_skill_name, names)) else skill, folder if is_plugin else plugin


def homes(fs: Snapshot, root: str, path: str) -> Homes:
    holder = holder_of(path, _AGENT_FOLDERS)
    project = holder if holder and is_inside(holder, root) else launch_folder_of(path)
    return Homes(project, *_enclosing(fs, root, parent(path)))


def is_agents_folder(fs: Snapshot, root: str, folder: str) -> bool:
    """Whether all in it is there for an agent. That a whole repository is a skill says too little of its files."""
    skill, plugin = _enclosing(fs, root, folder)
    if skill and (skill != root or relative(folder, root).partition("/")[0] in ("references", "scripts")):
        return True
    if plugin and relative(folder, plugin).partition("/")[0] in _PLUGIN_PARTS:
        return True
    return is_inside(folder, root) and any(name_of(step) in _AGENT_FOLDERS for step in chain(root, folder)[1:])


def is_for_agents(fs: Snapshot, root: str, path: str) -> bool:
    """By its name or its place: a command, a subagent and a skill's own file are too."""
    return is_instruction_file(path) or is_agents_folder(fs, root, parent(path))
