"""Git's layout: the root, linked worktrees, and what is ignored or tracked."""

from __future__ import annotations

import codecs
import os

from agentreads.files.disk import Kind
from agentreads.files.git_config import IgnoreSettings, ignore_settings
from agentreads.files.memo import cached, learn
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative, resolve
from agentreads.files.patterns import Patterns, patterns
from agentreads.files.snapshot import Snapshot
from agentreads.records import NamedTuple

GIT = (".git",)
NEVER_ENTERED = (".git", "node_modules")  # By any search of ours.
_NONE: frozenset[str] = frozenset()  # An empty set is as large as a small one, and most folders have this answer.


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


class _GitFolders(NamedTuple):
    """They differ in a linked worktree."""

    private: str
    shared: str


@cached
def _git_folders(fs: Snapshot, root: str) -> _GitFolders:
    private = child(root, ".git")
    pointer = fs.text(private)
    if not pointer.startswith("gitdir:"):
        return _GitFolders(private, private)
    private = resolve(root, pointer.removeprefix("gitdir:").strip())
    return _GitFolders(private, resolve(private, fs.text(child(private, "commondir")).strip()))


def main_checkout(fs: Snapshot, root: str) -> str | None:
    """If the repository at `root` is a linked worktree, the checkout that it belongs to."""
    private, shared = _git_folders(fs, root)
    return parent(shared) if shared != private and name_of(shared) == ".git" else None


@cached
def _settings(fs: Snapshot, root: str) -> IgnoreSettings:
    """The user's own count only where git itself would find a repository."""
    private, shared = _git_folders(fs, root)
    return ignore_settings(fs, root, fs.identity(private), shared) if _holds(fs, private, "HEAD") else IgnoreSettings()


class _IgnoreFile(NamedTuple):
    base: str  # The folder that its patterns start from.
    rules: Patterns
    ignores_case: bool


@cached
def _ignore_files(fs: Snapshot, root: str, folder: str) -> tuple[_IgnoreFile, ...]:
    """Those that apply in a folder, the strongest first."""
    if folder == root or parent(folder) == folder:
        paths = (child(_git_folders(fs, root).shared, "info/exclude"), _settings(fs, root).excludes_file)
        outer = tuple(file for path in paths if path for file in _ignore_file(fs, root, folder, path))
    else:
        outer = _ignore_files(fs, root, parent(folder))
    if fs.present(folder, (".gitignore",)) and not fs.entry(path := child(folder, ".gitignore")).is_link:
        return _ignore_file(fs, root, folder, path) + outer
    return outer


def _ignore_file(fs: Snapshot, root: str, base: str, path: str) -> tuple[_IgnoreFile, ...]:
    source, ignores_case = fs.source(path), _settings(fs, root).ignores_case
    text = _bytewise(source.data.removeprefix(codecs.BOM_UTF8), ignores_case) if source else ""
    lines = tuple([line.removesuffix("\r") for line in text.split("\n") if line and line[0] != "#"])
    return (_IgnoreFile(base, patterns(fs, lines), ignores_case),) if lines else ()


def _bytewise(data: bytes, ignores_case: bool) -> str:
    """To git, `?` is one byte, and only ASCII has cases."""
    return (data.lower() if ignores_case else data).decode("latin-1")


def is_excluded(fs: Snapshot, root: str, path: str, suffix: str = "") -> bool:
    """Whether an ignore file names this entry itself, be it tracked or not. A folder's suffix is "/"."""
    return _is_named(_ignore_files(fs, root, parent(path)), path, suffix)


def excluded_folders(fs: Snapshot, root: str, folder: str) -> frozenset[str]:
    """The names of the subfolders that `is_excluded` holds for."""
    return _excluded_folders(fs.with_same_names(), root, folder)


def learn_excluded_folders(fs: Snapshot, root: str, folder: str, names: frozenset[str]) -> None:
    learn(fs, _excluded_folders, (root, folder), names)


def searched_folders(fs: Snapshot, root: str, folder: str) -> list[str]:
    """The sorted names of the subfolders that a search enters: an excluded one only if git tracks something in it."""
    names = [name for name, kind in fs.names(folder).items() if kind is Kind.FOLDER and name not in NEVER_ENTERED]
    if names and (excluded := excluded_folders(fs, root, folder)):
        names = [name for name in names if name not in excluded or git_tracks(fs, root, child(folder, name))]
    names.sort()
    return names


@cached
def _excluded_folders(fs: Snapshot, root: str, folder: str) -> frozenset[str]:
    files = _ignore_files(fs, root, folder)
    names = [name for name, kind in fs.names(folder).items() if kind is Kind.FOLDER] if files else ()
    return frozenset([name for name in names if _is_named(files, child(folder, name), "/")]) or _NONE


def _is_named(files: tuple[_IgnoreFile, ...], path: str, suffix: str) -> bool:
    for base, rules, ignores_case in files:
        subject = relative(path, base) + suffix
        if ignores_case or not subject.isascii():
            subject = _bytewise(os.fsencode(subject), ignores_case)
        verdict = rules.verdict(subject)
        if verdict is not None:
            return verdict
    return False


def git_tracks(fs: Snapshot, root: str, path: str) -> bool:
    """Whether the index has this file, or any file in this folder."""
    private = fs.entry(_git_folders(fs, root).private)
    return private.is_folder and fs.probe_index(private.real, "index").tracks(relative(path, root))


def git_sees(fs: Snapshot, root: str, path: str, suffix: str = "") -> bool:
    """Whether it is tracked, or ignored neither by itself nor by a folder above. Git sees nothing outside `root`.

    The path need not exist. For a folder that does not, the suffix is "/".
    """
    if path == root or not is_inside(path, root):
        return path == root
    fs = fs.with_same_names()
    entry = fs.entry(path)
    suffix = "/" if entry.is_folder and not entry.is_link else suffix
    is_ignored = _is_in_excluded(fs, root, parent(path)) or is_excluded(fs, root, path, suffix)
    return not is_ignored or git_tracks(fs, root, path)


@cached
def _is_in_excluded(fs: Snapshot, root: str, folder: str) -> bool:
    """Whether an ignore file names this folder, or one above it."""
    return any(is_excluded_folder(fs, root, each) for each in chain(root, folder)[1:])


@cached
def is_excluded_folder(fs: Snapshot, root: str, folder: str) -> bool:
    """It lists nothing, so it suits a question about one path, which need not exist."""
    return is_excluded(fs, root, folder, "/")


def git_ignores(fs: Snapshot, root: str, path: str, suffix: str = "") -> bool:
    """Whether git ignores this entry itself, whatever holds for the folders above. A folder's suffix is "/"."""
    return is_excluded(fs, root, path, suffix) and not git_tracks(fs, root, path)
