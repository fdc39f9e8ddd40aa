"""The jobs of a check. Each is remembered, so an edit costs only the jobs that it touches."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.launches.publishing import Published, published_loads, unregistered
from agentreads.analysis.launches.running import CheckResult, check_load, check_peers, check_skills, check_strays
from agentreads.analysis.launches.touching import check_scopes
from agentreads.analysis.projects.layout import holder_of, launch_marks
from agentreads.analysis.projects.project import Project, agents_in_use
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, chain, is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import as_if_installed
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Role
from agentreads.model.launch import Touch
from agentreads.model.load import Load
from agentreads.model.skill import SKILL_FILE, SkillSet
from agentreads.records import NamedTuple
from agentreads.rules.rule import Site
from agentreads.rules.subjects import Peers

_MATERIAL = frozenset(("assets", "templates", "template", "examples", "references"))


class Launched(NamedTuple):
    """Each agent started in a folder, and started at the root and then touching that folder."""

    folder: str


class Siblings(NamedTuple):
    """The SKILL.md files one level below a folder."""

    folder: str
    paths: tuple[str, ...]
    part: frozenset[str] | None = None  # If workers share the job: the files to check here. All are read.


class Strays(NamedTuple):
    holder: str  # The launch folder that they would belong to.
    paths: tuple[str, ...]
    is_strays: bool = True  # Tuples compare by value, and this must never equal a `Siblings`.


Job = Launched | Published | Siblings | Strays


@cached
def run_job(fs: Snapshot, project: Project, job: Job) -> tuple[CheckResult, ...]:
    site = project.site
    if isinstance(job, Launched):
        loads = launch_loads(fs, project, job.folder)
        own = [result for agent, load in loads for result in check_load(fs, site, agent, load)]
        own += check_gaps(fs, project, site, job.folder)
        started = {agent: load for agent, load in loads if agent.loads_on_touch and not load.launch.touches}
        waiting = started if site.matches_scopes else ()
        touched = for_each_agent(waiting, lambda agent: check_scopes(fs, project, agent, started[agent]))
        return tuple(dict.fromkeys([*own, *(result for _, each in touched for result in each)]))
    if isinstance(job, Published):
        loads = published_loads(fs, project, job.folder)
        return tuple([result for agent, load in loads for result in check_load(fs, site, agent, load)])
    if isinstance(job, Strays):
        return tuple(_passed_over(fs, project, job))
    sets = sibling_skills(fs, project, job._replace(part=None))
    is_first = job.part is None or job.paths[0] in job.part
    checked = [check_skills(fs, site, agent, skills, job.part, is_first) for agent, skills in sets]
    return (*(_passed_over(fs, project, job) if is_first else ()), *checked)


def _passed_over(fs: Snapshot, project: Project, job: Siblings | Strays) -> Iterator[CheckResult]:
    for agent in project.agents:
        holder = job.holder if isinstance(job, Strays) else _root_holder(project, agent, job.paths[0])
        if holder and (read := _read_by(fs, project, agent, holder)) is not None:
            unseen = [path for path in unregistered(fs, project, agent, job.paths) if fs.identity(path) not in read]
            yield from check_strays(fs, project.site, agent, holder, unseen)


@cached
def launch_loads(fs: Snapshot, project: Project, folder: str) -> tuple[tuple[Agent, Load], ...]:
    """Below the root, an agent is started only where it has a file of its own: elsewhere it finds nothing new."""
    launch = project.launch(folder)
    if folder == project.root:
        return for_each_agent(project.agents, lambda agent: agent.load(fs, launch))
    is_named = folder in named_launch_folders(fs, project)
    agents = [agent for agent, names in _own_names(fs, project) if is_named or fs.present(folder, names)]
    touching = project.launch(project.root, (Touch(folder, None),))
    # With no imports and no settings in the project, where an agent starts cannot change how it reads a file.
    touchers = [a for a in agents if a.loads_on_touch and (a.importing or a.marks(Role.SETTINGS))]
    started = for_each_agent(agents, lambda agent: agent.load(fs, launch))
    return started + for_each_agent(touchers, lambda agent: agent.load(fs, touching))


def check_gaps(fs: Snapshot, project: Project, site: Site, folder: str) -> list[CheckResult]:
    """What the agents in use get in a folder, held against one another."""
    in_use = agents_in_use(fs, project)
    loads = {agent: [load] for agent, load in launch_loads(fs, project, project.root) if agent.name in in_use}
    for agent, load in launch_loads(fs, project, folder) if folder != project.root else ():
        if agent in loads:
            loads[agent].append(load)
    for agent, names in _own_names(fs, project) if folder != project.root else ():
        if len(loads.get(agent, ())) == 1 and fs.present(folder, names):
            del loads[agent]  # Its loader failed here, so what it gets is not known.
    return list(check_peers(fs, site, Peers(folder, loads)))


def named_launch_folders(fs: Snapshot, project: Project) -> list[str]:
    entries = [fs.entry(resolve(project.root, folder)) for folder in project.settings.launch_folders]
    return [entry.real for entry in entries if entry.is_folder and is_inside(entry.real, project.root)]


@cached
def _own_names(fs: Snapshot, project: Project) -> tuple[tuple[Agent, tuple[str, ...]], ...]:
    """The entries of a folder that each agent looks at or into."""
    names = []
    for agent, load in launch_loads(fs, project, project.root):
        marks = (*launch_marks(agent), *load.extra_names)
        names.append((agent, tuple(dict.fromkeys(mark.partition("/")[0] for mark in marks))))
    return tuple(names)


@cached
def sibling_skills(fs: Snapshot, project: Project, job: Siblings) -> tuple[tuple[Agent, SkillSet], ...]:
    """Those that no agent finds in a root of its own, read as if they were installed. A plugin judges its own."""
    paths = tuple([path for path in job.paths if not _is_template(fs, project, path)])
    for agent in project.agents:
        if holder := _root_holder(project, agent, job.paths[0]):
            read = _read_by(fs, project, agent, holder)
            paths = tuple([path for path in paths if read is not None and fs.identity(path) not in read])
    agents = project.agents if paths else ()

    def installed(agent: Agent) -> SkillSet | None:
        own = unregistered(fs, project, agent, paths)
        return as_if_installed(fs, agent.skills, job.folder, own) if agent.skills and own else None

    return for_each_agent(agents, installed)


def _is_template(fs: Snapshot, project: Project, path: str) -> bool:
    """A SKILL.md among another skill's assets is material for that skill."""
    folder = parent(path)
    if _MATERIAL.isdisjoint(folder[len(project.root) :].split(SEP)):
        return False
    steps = chain(project.root, folder)[1:]
    return any(name_of(step) in _MATERIAL and fs.present(parent(step), (SKILL_FILE,)) for step in steps)


def _root_holder(project: Project, agent: Agent, path: str) -> str | None:
    holder = holder_of(path, agent.skills.roots) if agent.skills else None
    return holder if holder and is_inside(holder, project.root) else None


@cached
def _read_by(fs: Snapshot, project: Project, agent: Agent, folder: str) -> frozenset[str] | None:
    """The real paths of all that the agent finds when it is started in the folder. None if its loader failed."""
    load = next((load for each, load in launch_loads(fs, project, folder) if each is agent), None)
    if load is None:
        return None
    readings = [skill.reading for skill in load.skills.skills if skill.reading]
    paths = [each.source.path if each.source else fs.identity(each.path) for each in readings]
    paths += [file.real for file in load.folded_files]
    paths += [below.source.path for file in load.folded_files if file.document for below, _ in file.document.tree()]
    return frozenset(paths).union(*(run.sources for run in load.runs.values()))
