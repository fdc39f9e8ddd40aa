"""Radian's home and its `[skills]` table."""

from __future__ import annotations

import os

from agentreads.files.memo import cached
from agentreads.files.paths import child, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.settings import SettingsFile
from agentreads.model.launch import Host
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.records import NamedTuple
from agentreads.syntax.data import lookup, read_toml
from agentreads.text.wording import excerpt, listed, nearest

BUILT_IN = ("theme-import", "init", "review")
_KEYS = ("builtin", "disabled", "extra_paths")


class Settings(NamedTuple):
    built_in: tuple[str, ...] = BUILT_IN  # Those that are on.
    extra_roots: tuple[str, ...] = ()
    issues: tuple[LoaderIssue, ...] = ()


def home_folder(host: Host) -> str | None:
    return host.folder("RADIAN_HOME", ".radian")


@cached
def read_settings(fs: Snapshot, host: Host) -> Settings:
    own, named = home_folder(host), host.variable("RADIAN_CONFIG")
    path = os.path.abspath(named) if named else own and child(own, "config/config.toml")
    if not path:
        return Settings()
    file = SettingsFile(fs, path, read_toml, "Radian rejects the whole file.")
    _check_version(file)
    table = file.get(("skills",), "a table") or {}
    has_built_in = file.get(("skills", "builtin"), "true or false") is not False
    disabled, extra_paths = _names(file, "disabled"), _names(file, "extra_paths")
    for key in table:
        if key not in _KEYS and (meant := nearest(key, _KEYS, 0.75)):
            file.note(("skills", key), f"Radian ignores the key `{excerpt(key)}`. Did you mean `{meant}`?")
    for name in disabled:
        if name not in BUILT_IN:
            message = (
                f"`{excerpt(name)}` is not turned off: in Radian, `disabled` works only on the built-in skills "
                f"({listed(BUILT_IN)}). Set `disable-model-invocation: true` in the skill, or move it away."
            )
            file.note(("skills", "disabled"), message, name)
    roots = [_extra_root(entry, parent(path), host) for entry in extra_paths]
    for entry, root in zip(extra_paths, roots, strict=True):
        if not fs.entry(root).is_folder:
            message = f"Radian finds no skills here: {excerpt(root, 200)} is not a folder."
            file.note(("skills", "extra_paths"), message, entry)
    if file.is_rejected:
        return Settings(issues=tuple(file.issues))
    built_in = tuple(name for name in BUILT_IN if has_built_in and name not in disabled)
    return Settings(built_in, tuple(roots), tuple(file.issues))


def _check_version(file: SettingsFile) -> None:
    keys = ("schema_version",)
    if file.get(keys, "a whole number") == 0:
        file.reject(keys, "`schema_version` must be at least 1.")
    elif file.data and lookup(file.data, *keys) is None:
        message = (
            "This file has no `schema_version`. Radian's manual shows none, but its source requires one "
            "and may reject the file. Add `schema_version = 1` at the top."
        )
        file.note(keys, message, kind=LoaderIssueKind.TOLERATED_SETTING)


def _names(file: SettingsFile, key: str) -> list[str]:
    entries: list[str] = file.get(("skills", key), "a list of strings") or []
    for entry in entries:
        if not entry.strip():
            file.reject(("skills", key), f"`skills.{key}` holds a blank string.", entry)
    return [entry for entry in entries if entry.strip()]


def _extra_root(entry: str, config_folder: str, host: Host) -> str:
    if host.home and (entry == "~" or entry.startswith("~/")):
        return os.path.join(host.home, entry[2:].replace("/", os.sep)) if entry[2:] else host.home
    return os.path.join(config_folder, entry.replace("/", os.sep))
