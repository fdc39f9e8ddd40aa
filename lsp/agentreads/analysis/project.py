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


def open_project(fs: Snapshot, root: str, host: Host, settings: Settings, also_in: Snapshot | None = None) -> Project:
    """Traces in `also_in`, another state of the same files, count too."""

    def is_in_use(agent: Agent) -> bool:
        if settings.agents:
            return agent.name in settings.agents
        return any(_has_traces(each, root, host, agent) for each in (fs, also_in) if each)

    return _project(fs, root, host, settings, tuple([a for a in AGENTS if not a.needs_use or is_in_use(a)]))


@cached
def _project(fs: Snapshot, root: str, host: Host, settings: Settings, known: tuple[Agent, ...]) -> Project:
    """Apart from the search for traces, so that it stays the same record while they give the same answer."""
    agents = tuple(agent for agent in known if agent.name in settings.agents or not settings.agents)
    site = Site(root, repository_root(fs, root) is not None, host, settings.token_budget, known)
    return Project(site, settings, agents)


@cached
def agents_in_use(fs: Snapshot, project: Project) -> frozenset[str]:
    """Those that the user named; else those with traces at the root, or a folder in the home."""
    if project.settings.agents:
        return frozenset(project.settings.agents)
    return frozenset(agent.name for agent in project.agents if _has_traces(fs, project.root, project.site.host, agent))


@cached
def _has_traces(fs: Snapshot, root: str, host: Host, agent: Agent) -> bool:
    own = agent.home_folder(host)
    return bool(own and fs.entry(own).is_folder) or any(_is_there(fs, root, agent, trace) for trace in agent.traces)


def _is_there(fs: Snapshot, root: str, agent: Agent, trace: str) -> bool:
    name = trace.rstrip("/")
    names = [n for n in fs.names(root) if n.startswith(name[:-1])] if name.endswith("*") else [name]
    entries = [fs.entry(child(root, name)) for name in names]
    if not any(entry.is_folder if trace.endswith("/") else entry.exists for entry in entries):
        return False
    inside = fs.names(child(root, name)) if agent.false_traces else ()
    return not inside or any(trace + each not in agent.false_traces for each in inside)
