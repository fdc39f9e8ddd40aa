"""Git's layout: the root, linked worktrees, and what is ignored."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, name_of, parent, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.text.spans import BOM

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

GIT = (".git",)
_MAX_PATTERN = 4096  # No path is longer.
# In a pattern's regex. The first match of such a part is as good as any, and trying all would make *a*a*a... hang.
_BETWEEN_STARS = r"\[\^/\]\*((?:\\.|\[(?:\\.|[^\]\\])++\]|[^\\/()\[*+])+?)(?=\[\^/\]\*)"


@cached
def marked_root(fs: Snapshot, folder: str, markers: tuple[str, ...]) -> str | None:
    """The nearest folder, from this one upwards, that holds one of the markers."""
    for marker in markers:
        if fs.entry(child(folder, marker)).real if "/" in marker else _holds(fs, folder, marker):
            return folder
    above = parent(folder)
    return None if above == folder else marked_root(fs, above, markers)


def _holds(fs: Snapshot, folder: str, name: str) -> bool:
    return bool(fs.present(folder, (name,))) and fs.entry(child(folder, name)).exists


def repository_root(fs: Snapshot, folder: str) -> str | None:
    return marked_root(fs, folder, GIT)


@cached
def main_checkout(fs: Snapshot, root: str) -> str | None:
    """If the repository at `root` is a linked worktree, the checkout that it belongs to."""
    pointer = fs.text(child(root, ".git"))
    if not pointer.startswith("gitdir:"):
        return None
    private = resolve(root, pointer.removeprefix("gitdir:").strip())
    common = fs.text(child(private, "commondir")).strip()
    if not common:
        return None  # A submodule.
    shared = resolve(private, common)
    return parent(shared) if name_of(shared) == ".git" else None


class Patterns:
    """Lines in the syntax of `.gitignore`. A line that git would reject matches nothing."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self._lines = lines
        # With each line, some text that every path which it matches must hold.
        self._clues = [(max(re.split(r"\[.*\]|\\.|[*?/!\s]", line), key=len), line) for line in lines]
        self._spec: GitIgnoreSpec | None = None

    def _compile(self) -> GitIgnoreSpec:
        from pathspec import GitIgnoreSpec

        patterns: list[GitIgnoreSpecPattern] = []
        for line in self._lines:
            try:
                patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
            except (ValueError, re.error):
                continue
        for pattern in patterns:
            if pattern.regex and pattern.regex.pattern.count("*") > 2:
                pattern.regex = re.compile(re.sub(_BETWEEN_STARS, r"(?>[^/]*?\1)", pattern.regex.pattern))
        sources = [p.regex.pattern for p in patterns if p.include is not None and p.regex is not None]
        # One search rules out nearly every path, at a fraction of the cost of trying each pattern.
        self._any = re.compile("|".join(re.sub(r"\(\?P<\w+>", "(?:", s) for s in sources) or "(?!)")
        return GitIgnoreSpec(patterns, backend="simple")

    def verdict(self, path: str) -> bool | None:
        """For a relative path, with a final slash if it is a folder: matched, taken back by `!`, or not named."""
        if self._spec is None:  # To import pathspec takes a quarter of a small check, so plain cases go without.
            lines = [line for clue, line in self._clues if clue in path]
            if not lines:
                return None
            name = path.rstrip("/").rpartition("/")[2]
            spellings = (name, name + "/" * path.endswith("/")) if re.fullmatch(r"[\w.-]+", name) else ()
            if all(line in spellings for line in lines):
                return True
            self._spec = self._compile()
        return self._spec.check_file(path).include if self._any.search(path) else None

    def covers(self, path: str) -> bool:
        """Whether the file or any folder above it matches. `!` cannot take back what is under a matched folder."""
        parts = path.split("/")
        folders = ("/".join(parts[:depth]) + "/" for depth in range(1, len(parts)))
        return any(self.verdict(folder) for folder in folders) or bool(self.verdict(path))


@cached
def patterns(fs: Snapshot, lines: tuple[str, ...]) -> Patterns:
    return Patterns(lines)


@cached
def _ignore_files(fs: Snapshot, root: str, folder: str) -> tuple[tuple[str, Patterns], ...]:
    """The ignore files that apply in a folder, innermost first, each with the folder that it starts from."""
    if folder == root or parent(folder) == folder:
        outer = _ignore_file(fs, folder, child(folder, ".git/info/exclude"))
    else:
        outer = _ignore_files(fs, root, parent(folder))
    if fs.present(folder, (".gitignore",)):
        return _ignore_file(fs, folder, child(folder, ".gitignore")) + outer
    return outer


def _ignore_file(fs: Snapshot, folder: str, path: str) -> tuple[tuple[str, Patterns], ...]:
    lines = fs.text(path).removeprefix(BOM).splitlines()
    rules = tuple(line for line in lines if line.strip() and line[0] != "#" and len(line) <= _MAX_PATTERN)
    return ((folder, patterns(fs, rules)),) if rules else ()


def git_ignores(fs: Snapshot, root: str, path: str, suffix: str = "") -> bool:
    """Whether git ignores this entry itself, given that it enters the folder above. A folder's suffix is "/"."""
    for base, rules in _ignore_files(fs, root, parent(path)):
        verdict = rules.verdict(relative(path, base) + suffix)
        if verdict is not None:
            return verdict
    return False


def git_ignores_folder(fs: Snapshot, root: str, folder: str) -> bool:
    return any(git_ignores(fs, root, step, "/") for step in chain(root, folder)[1:])
