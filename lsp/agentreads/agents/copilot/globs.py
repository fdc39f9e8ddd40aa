"""The globs of Copilot CLI's rules."""

from __future__ import annotations

import re
from itertools import pairwise

from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.files.wildmatch import wildmatch
from agentreads.model.activation import GlobDialect

MATCH_ALL = ("**", "**/*", "*")

_MAX_EXPANSIONS = 1000
_BRACE_TOKEN = r"(?s)\\.|\[[^\]\[]+\]|[{},]"


def split_at_commas(text: str) -> list[str]:
    """Commas inside braces or brackets do not count."""
    parts = []
    braces = brackets = start = 0
    for found in re.finditer(r"[{}\[\],]", text):
        braces = max(0, braces + (found[0] == "{") - (found[0] == "}"))
        brackets = max(0, brackets + (found[0] == "[") - (found[0] == "]"))
        if found[0] == "," and not braces and not brackets:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _expanded(glob: str) -> list[str]:
    done, pending = [], [glob]
    for _ in range(_MAX_EXPANSIONS):
        if not pending:
            break
        text = pending.pop()
        edges = _first_braces(text)
        if edges is None:
            done.append(text)
        else:
            before, after = text[: edges[0]], text[edges[-1] + 1 :]
            pending += [before + text[start + 1 : end] + after for start, end in pairwise(edges)]
    return done


def _first_braces(glob: str) -> list[int] | None:
    """The offsets of the first outer pair of braces, and of its commas."""
    edges = []
    depth = 0
    for found in re.finditer(_BRACE_TOKEN, glob) if "{" in glob else ():
        depth += found[0] == "{"
        if depth == 1 and found[0] in "{,}":
            edges.append(found.start())
        if found[0] == "}" and depth and not (depth := depth - 1):
            return edges
    return None


@cached
def _compiled(fs: Snapshot, glob: str) -> tuple[re.Pattern[str], ...]:
    return tuple(map(wildmatch, _expanded(glob)))


def _matches_one(fs: Snapshot, glob: str, path: str) -> bool:
    glob = glob.removeprefix("./")
    bare = glob.lstrip("!")
    is_inverted = (len(glob) - len(bare)) % 2 == 1
    patterns = _compiled(fs, bare)
    names = (path,) if "/" in glob else (path, path.rpartition("/")[2])
    return any(any(pattern.fullmatch(name) for pattern in patterns) != is_inverted for name in names)


def _matches(fs: Snapshot, globs: tuple[str, ...], path: str) -> bool:
    return any(_matches_one(fs, glob, path) for glob in globs)


APPLY_TO = GlobDialect("a shell's, with braces and `**`, from the repository root", _matches)
