"""The patterns of npm's `glob`. A name is matched by the set of offsets reached, so nothing backtracks."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from functools import lru_cache

from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import child, parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import GlobDialect

_MAX_LENGTH, _MAX_EXPANSIONS, _MAX_STEPS = 1000, 1000, 200_000
_TOKEN = r"(?s)[@?*+!]\([^()]*\)|\[[!^]?+\]?+[^\]]*\]|\\.|."


@lru_cache(maxsize=256)
def _alternatives(pattern: str) -> list[list[str]]:
    texts = [pattern] if len(pattern) < _MAX_LENGTH else []
    done: list[list[str]] = []
    while texts and len(done) < _MAX_EXPANSIONS:
        text = texts.pop()
        if group := re.search(r"(?<![\\$])\{([^{}]*,[^{}]*)\}", text):
            texts += [text[: group.start()] + option + text[group.end() :] for option in group[1].split(",")[::-1]]
        else:
            done.append(re.split("/+", text))
    return done


def _ends(pattern: str, name: str, at: set[int]) -> set[int]:
    for token in re.findall(_TOKEN, pattern):
        if not at:
            break
        if token == "*":
            at = set(range(min(at), len(name) + 1))
        elif len(token) > 2 and token[1] == "(" and token[0] != "[":
            at = _group_ends(token[0], token[2:-1].split("|"), name, at)
        elif token == "?" or (token[0] == "[" and len(token) > 1):
            at = {i + 1 for i in at if i < len(name) and fnmatchcase(name[i], token.replace("[^", "[!", 1))}
        else:
            at = {i + 1 for i in at if name.startswith(token[-1], i)}
    return at


def _group_ends(kind: str, options: list[str], name: str, starts: set[int]) -> set[int]:
    def once(at: set[int]) -> set[int]:
        return {end for option in options for end in _ends(option, name, at)}

    if kind == "!":
        return {end for start in starts for end in set(range(start, len(name) + 1)) - once({start})}
    ends = once(starts)
    while kind in "*+" and (more := once(ends) - ends):
        ends |= more
    return ends | starts if kind in "?*" else ends


def _fits(part: str, name: str) -> bool:
    return (name.endswith(part[-1:]) or not part[-1].isalnum()) and len(name) in _ends(part, name, {0})


@cached
def search(fs: Snapshot, folder: str, pattern: str, sees_dots: bool) -> tuple[str, ...]:
    """The paths that are no folders, spelled through any links."""
    found: dict[str, None] = {}
    for parts in _alternatives(pattern):
        while parts[0] == "." and len(parts) > 1:
            parts = parts[1:]
        pending, seen = [(folder, 0)], set[tuple[str, int]]()
        while pending and len(seen) < _MAX_STEPS:
            path, index = state = pending.pop()
            if index == len(parts):
                if fs.entry(path).is_file:
                    found[path] = None
            elif state not in seen and fs.entry(path).is_folder:
                seen.add(state)
                pending += reversed(_steps(fs, path, parts, index, sees_dots))
    return tuple(found)


def _steps(fs: Snapshot, folder: str, parts: list[str], index: int, sees_dots: bool) -> list[tuple[str, int]]:
    part, following = parts[index], index + 1
    if part in ("", ".", ".."):
        return [(parent(folder) if part == ".." else folder, following)]
    if not re.search(r"[*?[(\\]", part):
        return [(child(folder, name), following) for name in fs.present(folder, (part,))]
    names = sorted(item for item in fs.names(folder).items() if sees_dots or item[0][0] != "." or part[0] == ".")
    if part != "**":
        return [(child(folder, name), following) for name, _ in names if _fits(part, name)]
    steps = [(folder, following)]
    for name, kind in names:
        if kind is Kind.FOLDER:
            steps.append((child(folder, name), index))
        elif following == len(parts) or (kind is Kind.LINK and index):
            steps.append((child(folder, name), following))
    return steps


def _matches(fs: Snapshot, globs: tuple[str, ...], path: str) -> bool:
    names = path.split("/")
    for parts in (parts for glob in globs for parts in _alternatives(glob)):
        at = {0}
        for part in parts:
            if part == "**":
                at = set(range(min(at), len(names) + 1)) if at else at
            elif part != ".":
                at = {i + 1 for i in at if i < len(names) and _fits(part, names[i])}
        if len(names) in at:
            return True
    return False


NPM_GLOB = GlobDialect("npm's glob", _matches)
