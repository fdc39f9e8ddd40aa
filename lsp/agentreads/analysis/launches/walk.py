"""Finding the work: the folders where an agent may start, and the skills, less what git or the settings leave out."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from agentreads.analysis.launches.jobs import Job, Launched, Siblings, Strays, launch_loads, named_launch_folders
from agentreads.analysis.launches.publishing import published_around, published_from
from agentreads.analysis.projects.layout import (
    MARK_FOLDERS,
    PLUGIN_MARKS,
    SKILL_ROOTS,
    holder_of,
    is_context_name,
    is_skill_name,
    launch_folder_of,
    launch_marks,
)
from agentreads.analysis.projects.project import Project
from agentreads.analysis.projects.samples import is_never_started_in
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, chain, child, is_inside, name_of, parent, relative
from agentreads.files.repository import (
    NEVER_ENTERED,
    excluded_folders,
    git_ignores,
    git_sees,
    git_tracks,
    searched_folders,
)
from agentreads.files.snapshot import Snapshot
from agentreads.model.file_pattern import fixed_part, glob_matches
from agentreads.model.skill import SKILL_FILE
from agentreads.records import NamedTuple


class Nested(NamedTuple):
    """A repository inside this one. It is a project of its own."""

    root: str


class _Survey(NamedTuple):
    folders: tuple[tuple[str, bool], ...]  # Each with whether it is ignored, and entered only for what git tracks.
    found: tuple[Job | Nested, ...]
    skill: str | None


@cached
def _marks(fs: Snapshot, project: Project) -> dict[str, tuple[str, ...]]:
    """The names that mark a launch folder, by their first part."""
    extra = [name for _, load in launch_loads(fs, project, project.root) for name in load.extra_names]
    marks: dict[str, tuple[str, ...]] = {}
    for mark in dict.fromkeys((*(mark for agent in project.site.known for mark in launch_marks(agent)), *extra)):
        first = mark.partition("/")[0]
        marks[first] = (*marks.get(first, ()), mark)
    return marks


def walk(fs: Snapshot, project: Project, top: str) -> Iterator[Job | Nested | None]:
    """The launches on the way to `top`, then all that is under it. A None after each folder is a place to pause."""
    yield from launches_down_to(fs, project, top)
    if top != project.root:
        yield from published_around(fs, project, parent(top))
        yield from published_from(fs, project, top) if not fs.present(top, PLUGIN_MARKS) else ()
    marks = tuple(_marks(fs, project).items())
    table = _table(fs, marks)
    skills: dict[str, list[str]] = {}
    pending = [(top, False)]
    while pending:
        folders, found, skill = _survey(fs, project, table, *pending.pop())
        pending += folders
        yield from found
        if skill:
            skills.setdefault(parent(parent(skill)), []).append(skill)
        if skills:
            for folder in [folder for folder in skills if not (pending and is_inside(pending[-1][0], folder))]:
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


def launches_down_to(fs: Snapshot, project: Project, folder: str) -> list[Job]:
    marks = _marks(fs, project)
    between = chain(project.root, folder)[1:] if is_inside(folder, project.root) else []
    marked = [step for step in between if _is_launch(fs, step, marks, fs.present(step, tuple(marks)))]
    return [Launched(step) for step in (project.root, *marked) if not is_never_started_in(fs, project, step)]


def _is_launch(fs: Snapshot, folder: str, marks: dict[str, tuple[str, ...]], firsts: Iterable[str]) -> bool:
    for first in firsts:
        for mark in marks[first]:
            if mark == first:
                if name_of(folder) not in MARK_FOLDERS or launch_folder_of(child(folder, mark)) == folder:
                    return True
            elif (entry := fs.entry(child(folder, mark))).exists or entry.is_link:
                return True
    return False


@cached
def _survey(fs: Snapshot, project: Project, table: _Table, folder: str, is_ignored: bool) -> _Survey:
    root, names = project.root, fs.names(folder)
    if ".git" in names and folder != root and fs.entry(child(folder, ".git")).exists:
        return _Survey((), (Nested(folder),), None)
    if is_ignored:
        names = {name: kind for name, kind in names.items() if git_tracks(fs, root, child(folder, name))}
    found: list[Job | Nested] = []
    if (firsts := names.keys() & table.firsts) and _is_launch(fs, folder, table.by_first, firsts):
        found += [] if is_never_started_in(fs, project, folder) else [Launched(folder)]
    if not names.keys().isdisjoint(PLUGIN_MARKS):
        found += published_from(fs, project, folder)
    is_agents_own = f"{SEP}." in folder[len(root) :]
    if is_agents_own or folder == root:
        found += _strays(fs, project, folder, names)
    folders = _entered(fs, project, folder, names, is_ignored) if Kind.FOLDER in names.values() else ()
    skill = child(folder, SKILL_FILE) if SKILL_FILE in names else None
    return _Survey(folders, tuple(found), skill if skill and not git_ignores(fs, root, skill) else None)


def _entered(
    fs: Snapshot, project: Project, above: str, names: Collection[str], are_ignored: bool
) -> tuple[tuple[str, bool], ...]:
    """The last comes first."""
    ignored = names if are_ignored else excluded_folders(fs, project.root, above)
    searched = reversed(searched_folders(fs, project.root, above))
    folders = [(child(above, name), name in ignored) for name in searched if name in names]
    if project.settings.exclude:
        folders = [(folder, is_ignored) for folder, is_ignored in folders if not project.excludes(fs, folder, "/")]
    return tuple(folders)


def _strays(fs: Snapshot, project: Project, folder: str, names: Collection[str]) -> Iterator[Strays]:
    """Names that come close to one that an agent looks for here."""
    near: dict[str, set[str]] = {}
    if holder := holder_of(folder, SKILL_ROOTS):
        is_root = holder_of(parent(folder), SKILL_ROOTS) != holder
        near[holder] = {n for n in names if n != SKILL_FILE and (is_skill_name(n) or (is_root and n.endswith(".md")))}
    elif folder == project.root or (parent(folder) == project.root and name_of(folder) in MARK_FOLDERS):
        near[project.root] = set(filter(is_context_name, names))
    for miss, below in _near_misses(fs, project):
        if holder := holder_of(folder, (below,)) if below else project.root:
            missed = (name for name in names if glob_matches(miss, relative(child(folder, name), holder)))
            near.setdefault(holder, set()).update(missed)
    for holder, own in near.items():
        paths = tuple([path for name in sorted(own) if fs.entry(path := child(folder, name)).is_file])
        if paths and is_inside(holder, project.root):
            yield Strays(holder, paths)


@cached
def _near_misses(fs: Snapshot, project: Project) -> tuple[tuple[str, str], ...]:
    """Each with its folder. One that has none is looked for at the root."""
    misses = dict.fromkeys(miss for agent in project.agents for pattern in agent.files for miss in pattern.near_misses)
    return tuple((miss, fixed_part(miss) if "*" in miss else miss.rpartition("/")[0]) for miss in misses)


def jobs_of(fs: Snapshot, project: Project, path: str) -> list[Job]:
    """The work nearest to one file, found with no walk."""
    folder = parent(path)
    jobs = launches_down_to(fs, project, folder)
    jobs += published_around(fs, project, folder)
    jobs += _strays(fs, project, folder, fs.names(folder))
    if name_of(path) == SKILL_FILE:
        jobs.append(_siblings(fs, project, path))
    return jobs


def _siblings(fs: Snapshot, project: Project, path: str) -> Siblings:
    known = _siblings_in(fs.with_same_names(), project, parent(parent(path)))
    return known if path in known.paths else Siblings(parent(parent(path)), (*known.paths, path))


@cached
def _siblings_in(fs: Snapshot, project: Project, above: str) -> Siblings:
    names = sorted(fs.names(above).items()) if is_inside(above, project.root) else []
    folders = [child(above, name) for name, kind in names if kind is Kind.FOLDER and name not in NEVER_ENTERED]
    paths = [child(f, SKILL_FILE) for f in folders if fs.present(f, (SKILL_FILE,)) and not project.excludes(fs, f, "/")]
    return Siblings(above, tuple(skill for skill in paths if git_sees(fs, project.root, skill)))
