"""A project: a root, its settings, and the agents that it is checked for."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.agents import AGENTS
from agentreads.config.settings import Settings
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, is_inside, relative
from agentreads.files.patterns import Patterns, patterns
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.launch import Host, Launch, Touch
from agentreads.rules.rule import Site


@by_identity
class Project(NamedTuple):
    site: Site
    settings: Settings
    agents: tuple[Agent, ...]

    @property
    def root(self) -> str:
        return self.site.root

    def launch(self, folder: str, touches: tuple[Touch, ...] = ()) -> Launch:
        return Launch(folder, self.site.host, touches=touches)

    def excludes(self, fs: Snapshot, path: str, suffix: str = "") -> bool:
        """A folder's suffix is "/"."""
        if not self.settings.exclude or path == self.root or not is_inside(path, self.root):
            return False
        return _exclusions(fs, self.settings.exclude).covers(relative(path, self.root) + suffix)


@cached
def _exclusions(fs: Snapshot, lines: tuple[str, ...]) -> Patterns:
    """`docs/**` leaves out the folder as a whole, unless a later line may take something back."""
    last_negation = max((place for place, line in enumerate(lines) if line.startswith("!")), default=-1)
    folders = ["/" + line[:-2].lstrip("/") for line in lines[last_negation + 1 :] if line.endswith("/**")]
    return patterns(fs, (*lines, *folders))


def project_root(fs: Snapshot, folder: str) -> str:
    """Outside a repository, the folder stands in for the root."""
    return repository_root(fs, folder) or folder


@cached
def open_project(fs: Snapshot, root: str, host: Host, settings: Settings) -> Project:
    agents = tuple(agent for agent in AGENTS if agent.name in settings.agents or not settings.agents)
    return Project(Site(root, repository_root(fs, root) is not None, host, settings.token_budget), settings, agents)


@cached
def agents_in_use(fs: Snapshot, project: Project) -> frozenset[str]:
    """Those that the user named; else those with traces at the root, or a folder in the home."""
    if project.settings.agents:
        return frozenset(project.settings.agents)
    return frozenset(agent.name for agent in project.agents if _has_traces(fs, project, agent))


def _has_traces(fs: Snapshot, project: Project, agent: Agent) -> bool:
    own = agent.home_folder(project.site.host)
    if own and fs.entry(own).is_folder:
        return True
    for trace in agent.traces:
        name = trace.rstrip("/")
        names = [n for n in fs.names(project.root) if n.startswith(name[:-1])] if name.endswith("*") else [name]
        entries = [fs.entry(child(project.root, name)) for name in names]
        if any(entry.is_folder if trace.endswith("/") else entry.exists for entry in entries):
            return True
    return False
