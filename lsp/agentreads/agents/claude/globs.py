"""The patterns in Claude Code's settings and in `paths:`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agentreads.files.memo import cached
from agentreads.files.paths import SEP, is_inside, relative
from agentreads.files.patterns import patterns
from agentreads.files.snapshot import Snapshot
from agentreads.loading.braces import expand_braces
from agentreads.model.activation import GlobDialect
from agentreads.records import NamedTuple

_GLOB_PART = r"(?<![^/])\*\*(?:/|$)|[?*+@!]\(|\[[^\]]+\]|\\.|\*+|."
_GROUP_ENDS = {"?": ")?", "*": ")*", "+": ")+", "@": ")", "!": r")(?:/|\Z))[^/]*"}


def in_scope(fs: Snapshot, scope: tuple[str, ...], path: str, base: str) -> bool:
    """`paths:` is one `.gitignore` list, and ignores case."""
    return path != base and is_inside(path, base) and _covers(fs, scope, relative(path, base))


def _covers(fs: Snapshot, scope: tuple[str, ...], path: str) -> bool:
    return patterns(fs, tuple(p.lower() for p in scope if not p.startswith("./"))).covers(path.lower())


def as_ignore_lines(written: Iterable[str]) -> tuple[str, ...]:
    """Empty if they scope nothing."""
    lines = tuple(filter(None, (line.removesuffix("/**") for pattern in written for line in expand_braces(pattern))))
    return () if all(line == "**" for line in lines) else lines


@cached
def _lines(fs: Snapshot, written: tuple[str, ...]) -> tuple[str, ...]:
    return as_ignore_lines(written) or ("**",)


def _matches(fs: Snapshot, written: tuple[str, ...], path: str) -> bool:
    return _covers(fs, _lines(fs, written), path)


PATHS = GlobDialect("`.gitignore`, with braces, in any case", _matches)


class Denial(NamedTuple):
    """A `Read(...)` rule."""

    pattern: str
    anchor: str | None  # Where a leading `/` starts. None: at cwd.


def is_denied(fs: Snapshot, denials: Iterable[Denial], path: str, cwd: str, home: str | None) -> bool:
    for rule, anchor in denials:
        if rule.startswith("//"):
            base, pattern = path[: path.index(SEP) + 1], rule[1:]
        elif rule.startswith("~/"):
            base, pattern = home or "", rule[1:]
        elif rule.startswith("/"):
            base, pattern = anchor or cwd, rule
        else:
            base, pattern = cwd, rule.removeprefix("./")
        if base and is_inside(path, base) and patterns(fs, (pattern.removesuffix("/**"),)).covers(relative(path, base)):
            return True
    return False


def is_excluded(globs: Iterable[str], path: str) -> bool:
    """`claudeMdExcludes` holds globs for whole absolute paths."""
    path = path.replace(SEP, "/")
    for glob in (expanded for written in globs for expanded in expand_braces(written)):
        try:
            if re.fullmatch(_translated(glob), path, re.S):
                return True
        except re.error:
            continue
    return False


def _translated(glob: str) -> str:
    parts = []
    groups = []
    for part in re.findall(_GLOB_PART, glob, re.S):
        if len(part) == 2 and part[1] == "(" and part[0] in _GROUP_ENDS:
            groups.append(part[0])
            parts.append("(?!(?:" if part[0] == "!" else "(?:")
        elif groups and part in "|)":
            parts.append("|" if part == "|" else _GROUP_ENDS[groups.pop()])
        elif part[0] == "*":
            parts.append({"**/": "(?:.*/)?", "**": ".*" if parts[-1:] in ([], ["/"]) else "[^/]*"}.get(part, "[^/]*"))
        elif part[0] == "[" and len(part) > 2:
            parts.append(f"(?:{re.escape(part)}|{part.replace('[!', '[^', 1)})")
        else:
            parts.append("[^/]" if part == "?" else re.escape(part[-1]))
    return "".join(parts)
