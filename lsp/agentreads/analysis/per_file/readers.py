"""How each agent reads one file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agentreads.analysis.arrival.portion import Portion, portion_of
from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.launches.jobs import Job, Launched, Siblings, launch_loads, sibling_skills
from agentreads.analysis.launches.publishing import Published, published_loads
from agentreads.analysis.projects.layout import is_context_name
from agentreads.analysis.projects.project import Project
from agentreads.files.paths import name_of
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.agent import Agent
from agentreads.model.document import Document, Step
from agentreads.model.load import ContextFile, Load
from agentreads.model.skill import Skill, SkillSet
from agentreads.model.subagent import Subagent
from agentreads.records import NamedTuple


class FileUse(NamedTuple):
    """One agent's dealings with a context file or an imported file."""

    agent: Agent
    load: Load
    file: ContextFile  # The file itself, or the context file that imports it.
    document: Document | None  # None if the agent passes the file over.
    steps: tuple[Step, ...] = ()  # The imports that lead to it.

    @property
    def portion(self) -> Portion | None:
        top = self.file.document
        return top and portion_of(self.agent, self.file, top).below(self.steps)


class SkillUse(NamedTuple):
    agent: Agent
    skill: Skill
    load: Load | None  # None: the agent does not find it here, and this is how it would read it if it did.


class SubagentUse(NamedTuple):
    agent: Agent
    subagent: Subagent
    load: Load


class FileView(NamedTuple):
    fs: Snapshot
    project: Project
    source: Source
    uses: tuple[FileUse, ...]  # At most one an agent.
    skills: tuple[SkillUse, ...]  # At most one an agent.
    alone: tuple[tuple[Agent, Document], ...]  # If it is a context file that no agent loads: as each would read it.
    commands: tuple[SkillUse, ...] = ()  # At most one an agent.
    subagents: tuple[SubagentUse, ...] = ()  # At most one an agent.

    @property
    def callers(self) -> list[tuple[Agent, Load]]:
        """The loads that have it as a command or a subagent."""
        launch = self.project.launch(self.project.root)
        commands = [(agent, load or Load(launch, (), SkillSet((skill,)))) for agent, skill, load in self.commands]
        return [*commands, *((agent, load) for agent, _, load in self.subagents)]

    @property
    def documents(self) -> list[tuple[Agent, Document]]:
        return [(use.agent, use.document) for use in self.uses if use.document] or list(self.alone)

    @property
    def is_read(self) -> bool:
        """False for an ordinary file, which no agent looks at."""
        return bool(self.uses or self.skills or self.alone or self.callers)


def file_view(fs: Snapshot, project: Project, source: Source, jobs: Iterable[Job]) -> FileView:
    """The jobs come best first."""
    uses: dict[Agent, FileUse] = {}
    skills: dict[Agent, SkillUse] = {}
    commands: dict[Agent, SkillUse] = {}
    subagents: dict[Agent, SubagentUse] = {}
    for job in jobs:
        if isinstance(job, Launched):
            for agent, load in launch_loads(fs, project, job.folder):
                for use in _uses(agent, load, source):
                    if agent not in uses or (use.document and not uses[agent].document):
                        uses[agent] = use
                _add_skill(skills, agent, load.skills, load, source)
                _add_skill(commands, agent, load.skills, load, source, is_command=True)
                if subagent := load.subagents.at(source.path):
                    subagents.setdefault(agent, SubagentUse(agent, subagent, load))
        elif isinstance(job, Published):
            for agent, load in published_loads(fs, project, job.folder):
                for use in _uses(agent, load, source):
                    uses.setdefault(agent, use)
                _add_skill(skills, agent, load.skills, None, source)
                _add_skill(commands, agent, load.skills, None, source, is_command=True)
                if subagent := load.subagents.at(source.path):
                    subagents.setdefault(agent, SubagentUse(agent, subagent, load))
        elif isinstance(job, Siblings):
            for agent, found in sibling_skills(fs, project, job):
                _add_skill(skills, agent, found, None, source)
    is_loaded = any(use.document for use in uses.values())
    return FileView(
        fs,
        project,
        source,
        tuple(uses[agent] for agent in project.agents if agent in uses),
        tuple(skills[agent] for agent in project.agents if agent in skills),
        () if is_loaded else read_alone(fs, project, source.path),
        tuple(commands.values()),
        tuple(subagents.values()),
    )


def read_alone(fs: Snapshot, project: Project, path: str) -> tuple[tuple[Agent, Document], ...]:
    """A context file as it would be read by each agent that knows its name."""
    name = name_of(path).lower()
    agents = [a for a in project.agents if is_context_name(name) and name in map(str.lower, a.context_names)]
    return for_each_agent(agents, lambda agent: agent.read_alone(fs, project.launch(project.root), path))


def _uses(agent: Agent, load: Load, source: Source) -> Iterator[FileUse]:
    for file in load.files:
        if file.real == source.path:
            yield FileUse(agent, load, file, file.document)
        elif file.document and file.document.imports:
            below = ((document, steps) for document, steps in file.document.tree() if document.source is source)
            yield from (FileUse(agent, load, file, document, steps) for document, steps in below)


def _add_skill(
    uses: dict[Agent, SkillUse],
    agent: Agent,
    found: SkillSet,
    load: Load | None,
    source: Source,
    *,
    is_command: bool = False,
) -> None:
    if agent not in uses or (load and not uses[agent].load):
        for skill in found.skills:
            if skill.reading and skill.reading.source is source and skill.is_command == is_command:
                uses[agent] = SkillUse(agent, skill, load)
                return
