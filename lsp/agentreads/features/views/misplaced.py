"""Files that look meant for an agent, and that it never finds for their name or their place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agentreads.analysis.arrival.reasons import Fate, State
from agentreads.analysis.arrival.totals import file_arrivals
from agentreads.analysis.launches.jobs import Siblings, Strays
from agentreads.analysis.launches.publishing import unregistered
from agentreads.analysis.launches.running import Violation, check_strays
from agentreads.analysis.launches.walk import jobs_of, walk
from agentreads.analysis.projects.layout import MARK_FOLDERS, is_skill_name
from agentreads.analysis.projects.project import Project
from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Role
from agentreads.model.finding import Severity
from agentreads.text.wording import excerpt


class Misplaced(NamedTuple):
    path: str  # As the agent would come upon it.
    role: Role  # What it looks meant as.
    fate: Fate
    proper: str = ""  # The path at which it would be found, if only one is possible.


def misplaced_around(fs: Snapshot, project: Project, agent: Agent, folder: str) -> list[Misplaced]:
    """In the agent's folders, from the root down to this one."""
    holders = chain(project.root, folder) if is_inside(folder, project.root) else []
    found = (_judged(fs, project, agent, path, each) for each in holders for path in _suspects(fs, project, each))
    return list(dict.fromkeys(filter(None, found)))


def misplaced(fs: Snapshot, project: Project, agent: Agent, path: str) -> Misplaced | None:
    holders = chain(project.root, parent(path)) if is_inside(path, project.root) else []
    return next(filter(None, (_judged(fs, project, agent, path, holder) for holder in reversed(holders))), None)


@cached
def _suspects(fs: Snapshot, project: Project, holder: str) -> tuple[str, ...]:
    tops = [child(holder, name) for name in fs.present(holder, tuple(sorted(MARK_FOLDERS)))]
    tops += [real for agent in project.agents for real in _linked_roots(fs, agent, holder)]
    inside = (top for top in dict.fromkeys(tops) if is_inside(fs.identity(top), project.root))
    jobs = [*jobs_of(fs, project, child(holder, "file")), *(u for top in inside for u in walk(fs, project, top))]
    return tuple(sorted({path for job in jobs if isinstance(job, Strays | Siblings) for path in job.paths}))


@cached
def _linked_roots(fs: Snapshot, agent: Agent, holder: str) -> dict[str, str]:
    """The agent's folders of skills that a link leads to, by their real paths."""
    roots = (child(holder, root) for root in agent.marks(Role.SKILL))
    return {entry.real: root for root in roots if (entry := fs.entry(root)).is_folder and entry.real != root}


@cached
def _judged(fs: Snapshot, project: Project, agent: Agent, path: str, holder: str) -> Misplaced | None:
    links = _linked_roots(fs, agent, holder).items()
    names = [path] if is_inside(path, holder) else []
    names += [child(root, relative(path, real)) for real, root in links if is_inside(path, real)]
    found = next(_violations(fs, project, agent, names, holder), None)
    if found is None or fs.identity(path) in _found(fs, project, agent, holder):
        return None
    if not unregistered(fs, project, agent, (path,)):
        return None
    name, problem = found[0], found[1].problem
    proper = next((move.new for fix in problem.fixes for move in fix.moves), "")
    state = State.IDLE if problem.severity is Severity.INFO else State.FAILED
    if not proper:
        reason = problem.sentences[0].partition(": ")[2].removesuffix(".")
        return Misplaced(name, Role.SKILL, Fate(state, "misplaced", reason))
    is_renamed = parent(proper) == parent(problem.path)
    renamed = Fate(state, "misnamed", f"the name must be {excerpt(name_of(proper))}")
    fate = renamed if is_renamed else Fate(state, "misplaced", f"it must be {project.site.short(proper)}")
    return Misplaced(name, _role(agent, holder, proper), fate, proper)


def _violations(
    fs: Snapshot, project: Project, agent: Agent, names: list[str], holder: str
) -> Iterator[tuple[str, Violation]]:
    for name in names:
        for result in check_strays(fs, project.site, agent, holder, [name]):
            yield name, result.violations[0]


@cached
def _found(fs: Snapshot, project: Project, agent: Agent, folder: str) -> frozenset[str]:
    """The real paths of all that the agent meets when it is started in the folder."""
    load = agent.load(fs, project.launch(folder))
    paths = [*(skill.path for skill in load.skills.skills), *(own.path for _, own in load.subagents.defined)]
    files = [subject.path for subject in file_arrivals(fs, agent, load)]
    return frozenset([*files, *map(fs.identity, filter(None, paths))])


def _role(agent: Agent, holder: str, proper: str) -> Role:
    if is_skill_name(name_of(proper)):
        return Role.SKILL
    is_subagent = any(is_inside(proper, child(holder, folder)) for folder in agent.marks(Role.SUBAGENT))
    return Role.SUBAGENT if is_subagent else Role.CONTEXT
