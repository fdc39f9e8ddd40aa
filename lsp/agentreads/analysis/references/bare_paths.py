"""Paths that are neither imports nor links: in commands, frontmatter, manifests and plain words."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from agentreads.analysis.references.inventory import Homes, homes
from agentreads.analysis.references.moving import destination, new_place
from agentreads.files.paths import SEP, is_inside, name_of, parent, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Move
from agentreads.records import NamedTuple
from agentreads.text.spans import Span

_PLAIN = r"[\w.+/-]"
_VARIABLE = r"""(?:\$\{(\w+)\}|\$(\w+)|\{(baseDir)\})["']?(?:/|\$\{/\})"""
_MAX_PATH = 1024


class BarePath(NamedTuple):
    span: Span
    path: str
    replacement: str | None  # Only where it cannot be mistaken.


def broken_bare_paths(fs: Snapshot, root: str, source: Source, moves: Sequence[Move]) -> Iterator[BarePath]:
    """Those that lead to something now, and no longer would after the moves."""
    text = source.parsed_text
    names = {name_of(move.old) for move in moves}
    is_moved = destination(source.path, moves) != source.path
    if not is_moved and not any(name in text for name in names):
        return
    around = homes(fs, root, source.path)
    parts = {part for move in moves for part in relative(move.old, root).split("/")}
    odd = "".join(f"{re.escape(part)}|" for part in sorted(parts) if not re.fullmatch(f"{_PLAIN}*", part))
    word = re.compile(rf"(?:{_VARIABLE})?((?:{odd}{_PLAIN})++)")
    lines = [Span(0, len(text))] if is_moved else _lines_with(text, names)
    for found in (each for line in lines for each in word.finditer(text, *line)):
        path, start = found[4].rstrip("."), found.start(4)
        variable = found[1] or found[2] or found[3]
        if text.startswith(("*", "{", "$"), found.end()):  # A pattern: only its folders are known.
            path = path[: path.rfind("/") + 1]
        is_path = variable or "/" in path or "." in path
        if not (is_path and path.strip("./") and len(path) < _MAX_PATH) or path.startswith("//"):
            continue
        if not is_moved and names.isdisjoint(path.split("/")):
            continue
        named = _named_base(variable, around)
        bases = [named] if named else [parent(source.path), around.skill, around.plugin, around.project, root]
        targets = {
            base: target for base in bases if base and _leads_somewhere(fs, target := resolve(base, path), moves)
        }
        # The agent is not started elsewhere because a file has moved.
        after = {base: base if base == root else destination(base, moves) for base in targets}
        places = {base: new_place(fs, target, moves) for base, target in targets.items()}
        broken = [base for base in targets if resolve(after[base], path) != places[base]]
        if not broken or (len(broken) < len(targets) and len(set(targets.values())) == 1):
            continue
        base = broken[-1]
        is_alone = len(set(targets.values())) == 1 and not variable and text[start - 1 : start] not in ("@", "\\", "*")
        is_code = text[start - 1 : start] == "`" and text.startswith("`", start + len(path))
        is_own = _starts_at_skill(path, targets, root, around)
        is_known = is_own or _starts_at_project(path, base, targets[base], root, around, is_code=is_code)
        is_sure = named or (is_alone and is_known)
        prefix, suffix = "./" if path.startswith("./") else "", "/" if path.endswith("/") else ""
        new = prefix + relative(places[base], after[base]) + suffix
        is_writable = re.fullmatch(f"{_PLAIN}+", new) and is_inside(places[base], root)
        yield BarePath(Span(start, start + len(path)), path, new if is_sure and is_writable else None)


def _lines_with(text: str, names: set[str]) -> Iterator[Span]:
    name, end = re.compile(f"(?:{'|'.join(map(re.escape, names))}).*"), 0
    while found := name.search(text, end):
        end = found.end()
        yield Span(text.rfind("\n", 0, found.start()) + 1, end)


def _named_base(variable: str | None, around: Homes) -> str | None:
    return {
        "CLAUDE_PROJECT_DIR": around.project,
        "GEMINI_PROJECT_DIR": around.project,
        "CLAUDE_SKILL_DIR": around.skill,
        "baseDir": around.skill,
        "CLAUDE_PLUGIN_ROOT": around.plugin,
        "extensionPath": around.plugin,
    }.get(variable or "")


def _leads_somewhere(fs: Snapshot, target: str, moves: Sequence[Move]) -> bool:
    """A file that a script is yet to write in a hidden folder counts, if that folder moves."""
    folder = parent(target)
    is_output = f"{SEP}." in folder and any(move.old == folder for move in moves) and "." in name_of(target)
    return fs.entry(target).exists or (is_output and fs.entry(folder).is_folder)


def _starts_at_skill(path: str, targets: dict[str, str], root: str, around: Homes) -> bool:
    """Such as `python scripts/fill.py`, where only the skill has that file."""
    is_inner = "/" in path.removeprefix("./") and "." in name_of(path) and ".." not in path.split("/")
    return is_inner and around.skill != root and list(targets) == [around.skill]


def _starts_at_project(path: str, base: str, target: str, root: str, around: Homes, *, is_code: bool) -> bool:
    """One name alone may lie anywhere, and a file in another folder may speak of that folder's files."""
    parts = re.sub(r"^(?:\.\.?/)+", "", path).rstrip("/").split("/")
    if len(parts) < 2 or ".." in parts or os.path.isabs(path) or base not in (root, around.project):
        return False
    if path.startswith("../"):
        return parts[0].startswith(".")
    is_own = around.skill is not None and base != around.skill and is_inside(target, around.skill)
    is_whole = is_code or "." in path or path.endswith("/")  # Not `client/server`.
    return is_own or parts[0].startswith(".") or (base == around.project == root and is_whole)
