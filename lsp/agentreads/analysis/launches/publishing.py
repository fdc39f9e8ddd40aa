"""The plugins that a repository publishes, each judged as if a user had installed it."""

from __future__ import annotations

from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.projects.layout import PLUGIN_MARKS
from agentreads.analysis.projects.project import Project
from agentreads.files.memo import cached
from agentreads.files.paths import is_inside, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.load import Load
from agentreads.records import NamedTuple

_NOT_PUBLISHED = frozenset(
    ("test", "tests", "__tests__", "fixture", "fixtures", "__fixtures__", "testdata", "template", "templates")
)


class Published(NamedTuple):
    """A folder that has a manifest, or that a marketplace above it offers."""

    folder: str
    is_published: bool = True  # Tuples compare by value, and this must never equal a `Launched`.


class _Around(NamedTuple):
    folders: tuple[str, ...] = ()  # The published ones among a folder and those above it.
    offered: frozenset[str] = frozenset()  # By the marketplaces in those.


def is_sample(project: Project, folder: str) -> bool:
    """What is there is for a test or for a generator, and may be broken on purpose."""
    return not _NOT_PUBLISHED.isdisjoint(relative(folder, project.root).split("/"))


@cached
def _around(fs: Snapshot, project: Project, folder: str) -> _Around:
    if not is_inside(folder, project.root):
        return _Around()
    outer = _Around() if folder == project.root else _around(fs, project, parent(folder))
    marks = fs.present(folder, PLUGIN_MARKS)
    if folder not in outer.offered and (not marks or is_sample(project, folder)):
        return outer
    kinds = [agent.plugins for agent in project.agents if agent.plugins and agent.plugins.mark in marks]
    offered = [each for kind in kinds if kind.offered for each in kind.offered(fs, folder)]
    return _Around((*outer.folders, folder), outer.offered.union(offered) if offered else outer.offered)


def published_around(fs: Snapshot, project: Project, folder: str) -> list[Published]:
    """The folder and those above it, the innermost first."""
    return [Published(each) for each in reversed(_around(fs, project, folder).folders)]


def published_from(fs: Snapshot, project: Project, folder: str) -> list[Published]:
    """The folder, and those offered below it that a walk would not know by a manifest."""
    around = _around(fs, project, folder)
    below = [each for each in sorted(around.offered) if each != folder and is_inside(each, folder)]
    bare = [each for each in below if not fs.present(each, PLUGIN_MARKS) and not project.excludes(fs, each, "/")]
    return [Published(each) for each in (*(each for each in around.folders if each == folder), *bare)]


@cached
def published_loads(fs: Snapshot, project: Project, folder: str) -> tuple[tuple[Agent, Load], ...]:
    launch = project.launch(project.root)._replace(plugins=(folder,))
    offering = _around(fs, project, folder).folders

    def installed(agent: Agent) -> tuple[Load, ...] | None:
        if agent.plugins and any(fs.present(each, (agent.plugins.mark,)) for each in offering):
            return agent.plugins.installed(fs, launch, offering)
        return None

    return tuple([(agent, load) for agent, loads in for_each_agent(project.agents, installed) for load in loads])


@cached
def registered(fs: Snapshot, project: Project, agent: Agent, folder: str) -> frozenset[str]:
    """The real paths of the skills and context files that the agent gets from the plugin in this folder."""
    loads = [load for each, load in published_loads(fs, project, folder) if each is agent]
    paths = [fs.identity(skill.path) for load in loads for skill in load.skills.skills if skill.path]
    return frozenset([*paths, *(file.real for load in loads for file in load.files)])


def unregistered(fs: Snapshot, project: Project, agent: Agent, paths: tuple[str, ...]) -> tuple[str, ...]:
    """Those that no plugin around them gives the agent."""
    if agent.plugins is None:
        return paths
    return tuple(
        path
        for path in paths
        if not any(
            fs.identity(path) in registered(fs, project, agent, folder)
            for folder in _around(fs, project, parent(path)).folders
        )
    )


def is_left_out(fs: Snapshot, project: Project, agent: Agent, path: str) -> bool:
    """Of a skill that the agent does not find here: it lies among its plugins, and none of them would bring it."""
    kind = agent.plugins
    if kind is None or not kind.registers_skills:
        return False
    is_among = any(fs.present(folder, (kind.mark,)) for folder in _around(fs, project, parent(path)).folders)
    return is_among and bool(unregistered(fs, project, agent, (path,)))
