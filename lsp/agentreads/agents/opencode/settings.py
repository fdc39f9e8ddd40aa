"""The folders that OpenCode walks, and its settings files there."""

from __future__ import annotations

import re
from typing import Any

from agentreads.agents.opencode import SETTINGS_NAMES, home_folder
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, parent, resolve
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.settings import SettingsFile
from agentreads.model.launch import Host
from agentreads.model.load import LoaderIssue
from agentreads.records import NamedTuple
from agentreads.syntax.data import DataError, is_text_list, lookup, read_jsonc

_PLACEHOLDER = r"\{(env|file):([^}\n]+)\}"


class Entry(NamedTuple):
    """One string of a list of paths."""

    written: str
    value: str  # With its placeholders filled.
    file: SettingsFile


@by_identity
class Settings(NamedTuple):
    instructions: tuple[Entry, ...]
    skill_paths: tuple[Entry, ...]
    rules: tuple[tuple[str, str, object], ...]  # Tool, pattern and action. The last that matches decides.
    issues: tuple[LoaderIssue, ...]

    def denies(self, tool: str, subject: str) -> bool:
        found = (action for key, text, action in reversed(self.rules) if _fits(key, tool) and _fits(text, subject))
        return next(found, None) == "deny"


def _fits(pattern: str, text: str) -> bool:
    from fnmatch import fnmatchcase

    return fnmatchcase(text, pattern.replace("\\", "/").replace("[", "[[]"))


@cached
def walk(fs: Snapshot, host: Host, cwd: str) -> tuple[str, ...]:
    """Innermost first."""
    return tuple(reversed(host.chain(_root(fs, cwd), cwd)))


def _root(fs: Snapshot, folder: str) -> str | None:
    """Git passes over a folder that is no repository, and gives up at a broken `gitdir:`."""
    root = repository_root(fs, folder)
    if root is None:
        return None
    git = child(root, ".git")
    if is_pointer := fs.entry(git).is_file:
        git = resolve(root, fs.text(git).removeprefix("gitdir:").strip())
    shared = resolve(git, fs.text(child(git, "commondir")).strip())
    if fs.present(git, ("HEAD",)) and len(fs.present(shared, ("objects", "refs"))) == 2:
        return root
    return None if is_pointer or parent(root) == root else _root(fs, parent(root))


def expanded(host: Host, path: str) -> str | None:
    """None for a path in a home that is not read."""
    if not path.startswith("~/"):
        return path
    return host.home and f"{host.home}/{path[2:]}"


def read_settings(fs: Snapshot, host: Host, folders: tuple[str, ...]) -> Settings:
    def files(folder: str, names: tuple[str, ...] = SETTINGS_NAMES) -> list[str]:
        return [child(folder, name) for name in fs.present(folder, names)]

    own = home_folder(host)
    users = files(own, ("config.json", *SETTINGS_NAMES)) if own else []
    paths = [path for folder in reversed(folders) for path in files(folder)]
    for folder in dict.fromkeys((*folders, *filter(None, [host.home]))):
        paths += files(child(folder, ".opencode"))
    return _merged_files(fs, host, tuple(users), tuple(paths))


@cached
def _merged_files(fs: Snapshot, host: Host, users: tuple[str, ...], others: tuple[str, ...]) -> Settings:
    instructions: list[Entry] = []
    skill_paths: list[Entry] = []
    issues: list[LoaderIssue] = []
    data: dict[str, Any] = {}
    for path in (*users, *others):
        file = SettingsFile(fs, path, _parse, "OpenCode does not start.")
        listed = file.get(("instructions",), "a list of strings")
        skills = file.data.get("skills")
        roots = skills if is_text_list(skills) else file.get(("skills", "paths"), "a list of strings")
        if listed is not None:
            entries = [Entry(text, _filled(fs, host, path, text), file) for text in listed]
            instructions = entries if path in users else instructions + entries
        if roots is not None:
            skill_paths = [Entry(text, _filled(fs, host, path, text), file) for text in roots]
        data = _merged(data, {"": _permissions(file.data), "build": _permissions(lookup(file.data, "agent", "build"))})
        _note_overridden(file)
        issues += file.issues
    rules = [
        (tool, pattern, action)
        for level in data.values()
        for tool, actions in _merged(level["tools"], level["permission"]).items()
        for pattern, action in _as_map(actions).items()
    ]
    return Settings(tuple(instructions), tuple(skill_paths), tuple(rules), tuple(issues))


def _parse(text: str) -> dict[str, Any] | DataError:
    """A placeholder outside a string stands for a value that we cannot know."""

    def unknown(found: re.Match[str]) -> str:
        return "null".ljust(len(found[0])) if found[1] else found[0]

    return read_jsonc(re.sub(rf'"(?:[^"\\\n]|\\.)*+"?|{_PLACEHOLDER}', unknown, text))


def _filled(fs: Snapshot, host: Host, path: str, text: str) -> str:
    def value(found: re.Match[str]) -> str:
        if found[1] == "env":
            return (host.home if found[2] == "HOME" else host.variable(found[2])) or ""
        target = expanded(host, found[2])
        return fs.text(resolve(parent(path), target)).strip() if target else ""

    return re.sub(_PLACEHOLDER, value, text)


def _as_map(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {"*": value} if isinstance(value, str) else {}


def _permissions(data: object) -> dict[str, Any]:
    tools = {tool: "allow" if is_on else "deny" for tool, is_on in _as_map(lookup(data, "tools")).items()}
    return {"tools": tools, "permission": _as_map(lookup(data, "permission"))}


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new


def _note_overridden(file: SettingsFile) -> None:
    permission = _as_map(file.data.get("permission"))
    skill = _as_map(permission.get("skill"))
    tools, names, lone = list(permission), list(skill), permission.get("*")
    keys: tuple[str, ...]
    if isinstance(lone, str) and "skill" in tools[: tools.index("*")]:
        keys, last, lost = ("permission", "skill"), lone, list(skill.values())
    elif "*" in skill:
        keys, last, lost = ("permission", "skill", "*"), skill["*"], list(skill.values())[: names.index("*")]
    else:
        return
    if any((action == "deny") != (last == "deny") for action in lost):
        file.note(
            keys,
            'In OpenCode the last match wins, so `"*"` undoes the skill rules above it. Write it first.',
        )
