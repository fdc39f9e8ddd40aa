"""A project: a root, its settings, and the agents that it is checked for."""

from __future__ import annotations

from agentreads.agents import AGENTS
from agentreads.analysis.projects.audience import NAMED, Audience, Use
from agentreads.config.settings import Settings
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, is_inside, relative, shorten
from agentreads.files.patterns import Patterns, patterns
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.finding import Severity
from agentreads.model.launch import Host, Launch, Touch
from agentreads.records import NamedTuple
from agentreads.rules import RULES
from agentreads.rules.rule import Site


@by_identity
class Project(NamedTuple):
    site: Site
    settings: Settings
    agents: tuple[Agent, ...]
    takes_fixtures: bool = False  # One was asked about by name.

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
        return any(_trace(each, root, host, agent) for each in (fs, also_in) if each)

    return _project(fs, root, host, settings, tuple([a for a in AGENTS if not a.needs_use or is_in_use(a)]))


@cached
def _project(fs: Snapshot, root: str, host: Host, settings: Settings, known: tuple[Agent, ...]) -> Project:
    """Apart from the search for traces, so that it stays the same record while they give the same answer."""
    agents = tuple(agent for agent in known if agent.name in settings.agents or not settings.agents)
    site = Site(root, repository_root(fs, root) is not None, host, settings.token_budget, known, bool(settings.agents))
    return Project(site, settings, agents)


@cached
def taking_fixtures(fs: Snapshot, project: Project) -> Project:
    return project._replace(takes_fixtures=True)


def without_hints(fs: Snapshot, project: Project) -> Project:
    """For a report that shows none. The other findings stay the same."""
    if any(severity and RULES[code].severity is Severity.HINT for code, severity in project.settings.rules):
        return project
    audience = audience_of(fs, project)
    muted = frozenset(a.name for a in project.agents if audience.in_use and audience.use_of(a.name) is Use.OTHER)
    only = frozenset(code for code, rule in RULES.items() if not rule.is_only_hint)
    return project._replace(site=project.site._replace(only=only, makes_hints=False, muted=muted))


@cached
def audience_of(fs: Snapshot, project: Project) -> Audience:
    """In use are those that the user named; else those with traces at the root, or a folder in the home."""
    if project.settings.agents:
        return Audience(dict.fromkeys(project.settings.agents, NAMED), {})
    root, agents = project.root, project.agents
    in_use = {agent.name: why for agent in agents if (why := _trace(fs, root, project.site.host, agent))}
    signs = {agent.name: _first_there(fs, root, agent, agent.signs) for agent in agents if agent.name not in in_use}
    return Audience(in_use, {name: why for name, why in signs.items() if why and in_use})


@cached
def agents_in_use(fs: Snapshot, project: Project) -> frozenset[str]:
    return frozenset(audience_of(fs, project).in_use)


@cached
def _trace(fs: Snapshot, root: str, host: Host, agent: Agent) -> str:
    """The path that shows the agent in use, or nothing."""
    own = agent.home_folder(host)
    in_home = f"{shorten(own, root, host.home)}/" if own and fs.entry(own).is_folder else ""
    return _first_there(fs, root, agent, agent.traces) or in_home


def _first_there(fs: Snapshot, root: str, agent: Agent, traces: tuple[str, ...]) -> str:
    for trace in traces:
        stem = trace.rstrip("/")
        for name in sorted(n for n in fs.names(root) if n.startswith(stem[:-1])) if stem.endswith("*") else [stem]:
            entry = fs.entry(child(root, name))
            if entry.is_folder if trace.endswith("/") else entry.exists:
                inside = fs.names(child(root, name)) if agent.false_traces else ()
                if not inside or any(trace + each not in agent.false_traces for each in inside):
                    return name + trace[len(stem) :]
    return ""
