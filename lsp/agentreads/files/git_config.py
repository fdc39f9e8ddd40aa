"""The few of git's settings that bear on what it ignores, read as git-config(1) says, without running git."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from agentreads.files.paths import SEP, child, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.records import NamedTuple
from agentreads.text.spans import BOM

_MAX_INCLUDE_DEPTH = 10  # As git.
_CLUES = ("excludesfile", "ignorecase", "[include")
_STATEMENT = r"""(?sx)
    [#;][^\n]*
  | \[ (?P<section>[\w.-]+) (?:\s+ "(?P<subsection>(?:\\.|[^"\\])*+)")? \]
  | (?P<key>[\w-]+) [ \t]* (?:= (?P<value>(?:\\.|"(?:\\.|[^"\\\n])*+"|[^\n"\\#;])*+))?
"""
_ESCAPES = {"n": "\n", "t": "\t", "b": "\b", "\n": ""}


class IgnoreSettings(NamedTuple):
    excludes_file: str | None = None
    ignores_case: bool = False


def ignore_settings(fs: Snapshot, root: str, private: str, shared: str) -> IgnoreSettings:
    """`private` and `shared` are the git folders of the worktree at `root` and of its repository."""
    xdg = resolve(root, os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
    system = [] if _is_true(os.environ.get("GIT_CONFIG_NOSYSTEM", "")) else _named("SYSTEM", "/etc/gitconfig")
    users = _named("GLOBAL", child(xdg, "git/config"), os.path.expanduser("~/.gitconfig"))
    values: dict[str, str] = {}
    for path in (*system, *users, child(shared, "config"), child(private, "config.worktree")):
        values.update(_settings(fs, resolve(root, path), private, set(), 0))
    excludes = values.get("core.excludesfile", child(xdg, "git/ignore"))
    return IgnoreSettings(_path(root, excludes) if excludes else None, _is_true(values.get("core.ignorecase", "")))


def _named(scope: str, *defaults: str) -> list[str]:
    chosen = os.environ.get(f"GIT_CONFIG_{scope}")
    return list(defaults) if chosen is None else [chosen] if chosen and chosen != os.devnull else []


def _is_true(value: str) -> bool:
    return value.lower() not in ("", "0", "false", "no", "off")


def _path(folder: str, written: str) -> str:
    return resolve(folder, written if "\0" in written else os.path.expanduser(written))


def _settings(fs: Snapshot, path: str, private: str, seen: set[str], depth: int) -> Iterator[tuple[str, str]]:
    text = fs.text(path)
    if path in seen or depth > _MAX_INCLUDE_DEPTH or not any(clue in text.lower() for clue in _CLUES):
        return
    seen.add(path)
    section, subsection = "", None
    for found in re.finditer(_STATEMENT, text.removeprefix(BOM).replace("\r\n", "\n")):
        if found["section"]:
            section, subsection = found["section"].lower(), found["subsection"]
        elif found["key"]:
            name = f"{section}.{found['key'].lower()}"
            value = "true" if found["value"] is None else _unquoted(found["value"].strip(" \t"))
            is_met = subsection is not None and name == "includeif.path" and _holds(subsection, path, private)
            if is_met or (name == "include.path" and subsection is None):
                yield from _settings(fs, _path(parent(path), value), private, seen, depth + 1)
            elif subsection is None:
                yield name, value


def _unquoted(value: str) -> str:
    return re.sub(r'(?s)\\(.)|"', lambda found: _ESCAPES.get(found[1], found[1] or ""), value)


def _holds(condition: str, config: str, private: str) -> bool:
    """Of the conditions of `includeIf`, only those on where the repository lies."""
    from agentreads.files.wildmatch import wildmatch

    kind, _, pattern = condition.partition(":")
    if kind not in ("gitdir", "gitdir/i"):
        return False
    if pattern.startswith(("~/", "./")):
        pattern = os.path.realpath(os.path.expanduser("~") if pattern[0] == "~" else parent(config)) + pattern[1:]
    elif not os.path.isabs(pattern):
        pattern = "**/" + pattern
    if pattern.endswith("/"):
        pattern += "**"
    pattern, place = pattern.replace(SEP, "/"), private.replace(SEP, "/")
    if kind == "gitdir/i":
        pattern, place = pattern.lower(), place.lower()
    return bool(wildmatch(pattern).fullmatch(place))
