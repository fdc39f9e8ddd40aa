"""Codex's `config.toml` files: the user's, and those of a trusted project."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import chain, child, is_inside, parent
from agentreads.files.repository import GIT, marked_root, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.settings import Keys, SettingsFile
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.load import LoaderIssue
from agentreads.records import NamedTuple
from agentreads.syntax.data import lookup, read_toml
from agentreads.text.wording import excerpt

PROJECT_FILE = ".codex/config.toml"

_MAX_BYTES, _FALLBACKS, _MARKERS = "project_doc_max_bytes", "project_doc_fallback_filenames", "project_root_markers"


@by_identity
class Settings(NamedTuple):
    max_bytes: int = 32_768
    fallback_names: tuple[str, ...] = ()
    markers: tuple[str, ...] = GIT
    omits_descriptions: bool = True
    lists_skills: bool = True
    disabled_skills: frozenset[str] = frozenset()  # Names and paths.
    trust_levels: tuple[tuple[str, str], ...] = ()
    loads_project: bool = True
    issues: tuple[LoaderIssue, ...] = ()


def home_folder(host: Host) -> str | None:
    return host.folder("CODEX_HOME", ".codex")


def read_settings(fs: Snapshot, launch: Launch) -> tuple[str, Settings]:
    """The project root, and the settings in force."""
    cwd, host = launch.cwd, launch.host
    settings = _users(fs, host)
    root = marked_root(fs, cwd, settings.markers) or cwd
    if host.ceiling and not is_inside(root, host.ceiling):
        root = host.ceiling
    if launch.trust is Trust.REFUSED:
        return root, settings._replace(loads_project=False)
    if launch.trust is Trust.GRANTED:
        return root, _down_to(fs, host, root, cwd)
    levels = dict(settings.trust_levels)
    inherited = levels.get(root) or levels.get(repository_root(fs, cwd) or cwd)
    for folder in chain(root, cwd):
        if (levels.get(folder) or inherited) == "trusted":
            settings = _with_project_file(fs, host, settings, folder)
    level = levels.get(cwd) or levels.get(repository_root(fs, cwd) or cwd)
    return root, settings._replace(loads_project=False) if level == "untrusted" else settings


@cached
def _users(fs: Snapshot, host: Host) -> Settings:
    own = home_folder(host)
    if own is None:
        return Settings()
    file = _open(fs, child(own, "config.toml"))
    markers = file.get((_MARKERS,), "a list of strings")
    projects = file.get(("projects",), "a table") or {}
    entries = lookup(file.data, "skills", "config")
    off = [e for e in entries if lookup(e, "enabled") is False] if isinstance(entries, list) else []
    for entry in off:
        if isinstance(path := entry.get("path"), str) and fs.entry(path).is_folder:
            message = "Codex leaves this skill on: `path` must name its SKILL.md, not its folder."
            file.note(("skills", "config"), message, path)
    names = {entry["name"] for entry in off if isinstance(entry.get("name"), str)}
    paths = {fs.entry(entry["path"]).real for entry in off if isinstance(entry.get("path"), str)}
    settings = Settings(
        markers=GIT if markers is None else tuple(markers),
        disabled_skills=frozenset(names | paths),
        trust_levels=tuple((path, str(lookup(table, "trust_level") or "")) for path, table in projects.items()),
    )
    return _overlaid(settings, file)


@cached
def _down_to(fs: Snapshot, host: Host, root: str, folder: str) -> Settings:
    outer = _users(fs, host) if folder == root else _down_to(fs, host, root, parent(folder))
    return _with_project_file(fs, host, outer, folder)


def _with_project_file(fs: Snapshot, host: Host, outer: Settings, folder: str) -> Settings:
    if not fs.present(folder, (".codex",)) or child(folder, ".codex") == home_folder(host):
        return outer
    file = _open(fs, child(folder, PROJECT_FILE))
    for keys in ((_MARKERS,), ("skills", "config")):
        if lookup(file.data, *keys) is not None:
            file.note(keys, f"Codex reads `{'.'.join(keys)}` only from the user's config.toml, not from a project's.")
    return _overlaid(outer, file)


def _open(fs: Snapshot, path: str) -> SettingsFile:
    return SettingsFile(fs, path, read_toml, "Codex does not start with it.")


def _overlaid(settings: Settings, file: SettingsFile) -> Settings:
    names = file.get((_FALLBACKS,), "a list of strings")
    for name in names or ():
        if "/" in name:
            message = f"Codex ignores `{excerpt(name)}`: a fallback must be a file's name, not a path."
            file.note((_FALLBACKS,), message, name)
    for keys in _misplaced(file.data, ()):
        message = f"`{keys[-1]}` does nothing under the table `{excerpt('.'.join(keys[:-1]))}`. Move it to the top."
        file.note(keys, message)
    changes = {
        "max_bytes": file.get((_MAX_BYTES,), "a whole number"),
        "fallback_names": None if names is None else tuple(n.strip() for n in names if n.strip() and "/" not in n),
        "omits_descriptions": file.get(("features", "omit_skill_descriptions"), "true or false"),
        "lists_skills": file.get(("skills", "include_instructions"), "true or false"),
    }
    settings = settings._replace(**{key: value for key, value in changes.items() if value is not None})
    return settings._replace(issues=(*settings.issues, *file.issues))


def _misplaced(table: dict[str, Any], keys: Keys) -> Iterator[Keys]:
    """Top-level keys that were written below a table's header."""
    for key, value in table.items():
        if keys and key in (_MAX_BYTES, _FALLBACKS, _MARKERS):
            yield (*keys, key)
        elif isinstance(value, dict) and len(keys) < 4:
            yield from _misplaced(value, (*keys, key))
