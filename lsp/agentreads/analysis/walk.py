"""Finding the work: the folders where an agent may start, and the skills, less what git or the settings leave out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agentreads.analysis.layout import (
    LAUNCH_MARKS,
    OWN_FOLDERS,
    RULE_FOLDERS,
    SKILL_ROOTS,
    holder_of,
    home_of,
    is_context_name,
    is_skill_name,
)
from agentreads.analysis.project import Project
from agentreads.analysis.units import Launched, Siblings, Strays, Unit, launch_loads, named_launch_folders
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, chain, child, is_inside, name_of, parent
from agentreads.files.repository import git_ignores
from agentreads.files.snapshot import Snapshot
from agentreads.model.skill import SKILL_FILE

_NEVER_ENTERED = (".git", "node_modules")


class Nested(NamedTuple):
    """A repository inside this one. It is a project of its own."""

    root: str


class _Survey(NamedTuple):
    folders: tuple[str, ...]
    found: tuple[Unit | Nested, ...]
    skill: str | None


@cached
def _marks(fs: Snapshot, project: Project) -> dict[str, tuple[str, ...]]:
    """The names that mark a launch folder, by their first part."""
    extra = [name for _, load in launch_loads(fs, project, project.root) for name in load.extra_names]
    marks: dict[str, tuple[str, ...]] = {}
    for mark in (*LAUNCH_MARKS, *extra):
        first = mark.partition("/")[0]
        marks[first] = (*marks.get(first, ()), mark)
    return marks


def walk(fs: Snapshot, project: Project, top: str) -> Iterator[Unit | Nested | None]:
    """The launches on the way to `top`, then all that is under it. A None after each folder is a place to pause."""
    yield from launches_down_to(fs, project, top)
    marks = tuple(_marks(fs, project).items())
    table = _table(fs, marks)
    skills: dict[str, list[str]] = {}
    pending = [top]
    while pending:
        folders, found, skill = _survey(fs, project, table, pending.pop())
        pending += folders
        yield from found
        if skill:
            skills.setdefault(parent(parent(skill)), []).append(skill)
        for folder in [folder for folder in skills if not (pending and is_inside(pending[-1], folder))]:
            yield Siblings(folder, tuple(skills.pop(folder)))
        yield None
    yield from (Launched(folder) for folder in named_launch_folders(fs, project) if is_inside(folder, top))


class _Table:
    """The marks, as a key that stays the same object while they do."""

    def __init__(self, marks: tuple[tuple[str, tuple[str, ...]], ...]) -> None:
        self.by_first = dict(marks)
        self.firsts = frozenset(self.by_first)


@cached
def _table(fs: Snapshot, marks: tuple[tuple[str, tuple[str, ...]], ...]) -> _Table:
    return _Table(marks)


def launches_down_to(fs: Snapshot, project: Project, folder: str) -> list[Unit]:
    marks = _marks(fs, project)
    between = chain(project.root, folder)[1:] if is_inside(folder, project.root) else []
    marked = [step for step in between if _is_launch(fs, step, marks, fs.present(step, tuple(marks)))]
    return [Launched(step) for step in (project.root, *marked)]


def _is_launch(fs: Snapshot, folder: str, marks: dict[str, tuple[str, ...]], firsts: Iterable[str]) -> bool:
    for first in firsts:
        for mark in marks[first]:
            if mark == first:
                if name_of(folder) not in OWN_FOLDERS or home_of(child(folder, mark)) == folder:
                    return True
            elif (entry := fs.entry(child(folder, mark))).exists or entry.is_link:
                return True
    return False


@cached
def _survey(fs: Snapshot, project: Project, table: _Table, folder: str) -> _Survey:
    names = fs.names(folder)
    if ".git" in names and folder != project.root and fs.entry(child(folder, ".git")).exists:
        return _Survey((), (Nested(folder),), None)
    found: list[Unit | Nested] = []
    if not table.firsts.isdisjoint(names) and _is_launch(fs, folder, table.by_first, table.firsts.intersection(names)):
        found.append(Launched(folder))
    is_agents_own = f"{SEP}." in folder[len(project.root) :]
    if (is_agents_own or folder == project.root) and (strays := _strays(fs, project, folder)):
        found.append(strays)
    below = [child(folder, name) for name, kind in names.items() if kind is Kind.FOLDER and name not in _NEVER_ENTERED]
    folders = tuple([path for path in sorted(below, reverse=True) if _is_entered(fs, project, path)]) if below else ()
    skill = child(folder, SKILL_FILE) if SKILL_FILE in names else None
    return _Survey(folders, tuple(found), skill if skill and not git_ignores(fs, project.root, skill) else None)


def _is_entered(fs: Snapshot, project: Project, folder: str) -> bool:
    return not git_ignores(fs, project.root, folder, "/") and not project.excludes(fs, folder, "/")


def _strays(fs: Snapshot, project: Project, folder: str) -> Strays | None:
    """Names that come close to one that an agent looks for here."""
    names = fs.names(folder)
    if holder := holder_of(folder, SKILL_ROOTS):
        is_root = holder_of(parent(folder), SKILL_ROOTS) != holder
        near = [n for n in names if n != SKILL_FILE and (is_skill_name(n) or (is_root and n.endswith(".md")))]
    elif holder := holder_of(folder, RULE_FOLDERS):
        near = [name for name in names if name.endswith(".mdc")]
    elif folder == project.root or (parent(folder) == project.root and name_of(folder) in OWN_FOLDERS):
        holder, near = project.root, [name for name in names if is_context_name(name)]
    else:
        return None
    paths = tuple([path for name in sorted(near) if fs.entry(path := child(folder, name)).is_file])
    return Strays(holder, paths) if paths and is_inside(holder, project.root) else None


def units_of(fs: Snapshot, project: Project, path: str) -> list[Unit]:
    """The work nearest to one file, found with no walk."""
    folder = parent(path)
    units = launches_down_to(fs, project, folder)
    if strays := _strays(fs, project, folder):
        units.append(strays)
    if name_of(path) == SKILL_FILE:
        units.append(_siblings(fs, project, path))
    return units


@cached
def _siblings(fs: Snapshot, project: Project, path: str) -> Siblings:
    above = parent(parent(path))
    names = sorted(fs.names(above).items()) if is_inside(above, project.root) else []
    folders = [child(above, name) for name, kind in names if kind is Kind.FOLDER and name not in _NEVER_ENTERED]
    paths = [child(f, SKILL_FILE) for f in folders if fs.present(f, (SKILL_FILE,)) and _is_entered(fs, project, f)]
    return Siblings(above, tuple(paths if path in paths else [*paths, path]))
