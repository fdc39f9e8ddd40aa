"""The folders in which Cursor looks."""

from __future__ import annotations

from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, parent
from agentreads.files.repository import is_excluded_folder, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Launch

_SKIPPED = frozenset(
    "node_modules .git .turbo .next .cache .pnpm .yarn dist build out target .vscode .idea venv __pycache__ logs tmp "  # noqa: SIM905
    "temp".split()
)
_MAX_DEPTH = 100


def folders_in_play(launch: Launch, root: str) -> dict[str, bool]:
    """Each with whether only a touch brings it in. The agent is taken to work in the folder where it starts."""
    folders = dict.fromkeys(chain(root, launch.cwd), False)
    for touched in dict.fromkeys(touch.folder for touch in launch.touches):
        for folder in chain(root, touched) if is_inside(touched, root) else ():
            folders.setdefault(folder, True)
    return folders


@cached
def why_not_entered(fs: Snapshot, root: str, home: str | None, folder: str) -> str:
    """Empty if the search for nested files gets to this folder."""
    if folder == root:
        return ""
    if root == home or repository_root(fs, root) is None:
        return "nested files are looked for only in a git repository that is not the home folder"
    if above := why_not_entered(fs, root, home, parent(folder)):
        return above
    if name_of(folder).lower() in _SKIPPED:
        return f"no folder named {name_of(folder)} is searched"
    return "no folder that .gitignore covers is searched" if is_excluded_folder(fs, root, folder) else ""


@cached
def files_below(fs: Snapshot, top: str) -> tuple[str, ...]:
    """Following links, and entering each real folder once. Cursor's own order is not fixed."""
    found: list[str] = []
    seen: set[str] = set()
    pending = [(top, 0)]
    for folder, depth in pending:
        entry = fs.entry(folder)
        if entry.is_folder and entry.real not in seen and depth < _MAX_DEPTH:
            seen.add(entry.real)
            for name, kind in sorted(fs.names(folder).items()):
                path = child(folder, name)
                if kind is Kind.FOLDER or (kind is Kind.LINK and fs.entry(path).is_folder):
                    pending.append((path, depth + 1))
                else:
                    found.append(path)
    return tuple(found)
