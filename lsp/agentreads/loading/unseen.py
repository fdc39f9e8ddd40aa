"""Whether a glob may be meant for files that this checkout does not show: ignored, generated or kept elsewhere."""

from __future__ import annotations

import re

from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, name_of, relative, resolve
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.loading.glob_text import examples
from agentreads.loading.scopes import closed_folders, matches_ignored_file
from agentreads.model.activation import Scope

_GENERATED = (
    r"(?i)(?:^|/)(?:dist|build|out|target|coverage|vendor|node_modules|tmp|gen|\.git|\.next|\.venv)(?:/|$)"
    r"|(?<![a-z])generated(?![a-z])|\.(?:local|gen|g)\.|(?:^|/)\.env"
)
_FOR_OTHER_PROJECTS = r"(?i)(?:^|[/_.-])(?:template|example|sample|fixture|starter|boilerplate|testdata)s?[/_.-]"
_PLACEHOLDER = r"\{\{|\$\{|<[\w -]+>|\{[\w:./-]+\}|^~|://"


def is_for_other_files(fs: Snapshot, root: str, home: str | None, base: str, scope: Scope) -> bool:
    """Then it is no fault that the scope matches nothing. `base` is the folder where it applies."""
    if not scope.globs or not any(is_inside(each, root) for each in scope.bases) or base == home:
        return True
    if base != root and re.search(_FOR_OTHER_PROJECTS, relative(base, root) + "/"):
        return True
    return any(re.search(_PLACEHOLDER, text) for text in scope.texts) or may_match_unseen(fs, root, scope)


@cached
def may_match_unseen(fs: Snapshot, root: str, scope: Scope) -> bool:
    if fs.entry(child(root, ".git/info/sparse-checkout")).is_file:
        return True
    paths = [path for glob in scope.texts if not glob.startswith("!") for path in examples(glob)]
    return any(_is_unseen(fs, root, scope, path) for path in paths) or matches_ignored_file(fs, root, scope)


def _is_unseen(fs: Snapshot, root: str, scope: Scope, example: str) -> bool:
    if re.search(_GENERATED, example):
        return True
    # What lies outside the project is not seen either. A plain name may be a folder's.
    places = [resolve(base, example) for base in scope.bases if is_inside(base, root)]
    if any(not git_sees(fs, root, place, suffix) for place in places for suffix in ("", "/")):
        return True
    names = example.split("/")
    for folder in closed_folders(fs, root):
        if name_of(folder) in names:
            below = "/".join(names[names.index(name_of(folder)) + 1 :]) or "x"
            if scope.matches(fs, resolve(folder, below)):
                return True
    return any(
        any(is_inside(place, folder) for place in places) or scope.matches(fs, resolve(folder, example))
        for folder in _absent_submodules(fs, root)
    )


def _absent_submodules(fs: Snapshot, root: str) -> list[str]:
    paths = re.findall(r'(?m)^\s*path\s*=\s*"?([^"\r\n]*[^"\s])', fs.text(child(root, ".gitmodules")))
    return [folder for path in paths if not fs.names(folder := resolve(root, path))]
