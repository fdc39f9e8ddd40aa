"""From the file or folder that an editor points at, to the loads that its views show."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from agentreads.analysis.launches.jobs import Launched
from agentreads.analysis.launches.publishing import is_left_out, published_around
from agentreads.analysis.launches.walk import launches_down_to, walk
from agentreads.analysis.projects.layout import is_instruction_file
from agentreads.analysis.projects.project import Project, agents_in_use
from agentreads.analysis.workspace import Workspace
from agentreads.features.agent_order import agents_by_use
from agentreads.features.views.arriving import arriving
from agentreads.features.views.misplaced import misplaced_around
from agentreads.features.views.page import Mark, MarkKind, Preview
from agentreads.features.views.preview import preview
from agentreads.features.views.skill_preview import skill_preview
from agentreads.features.views.status import Status, status
from agentreads.features.views.subagent_preview import subagent_preview
from agentreads.features.views.tree import Node, tree
from agentreads.features.views.waiting import file_fate
from agentreads.files.paths import child, is_inside, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import as_if_installed
from agentreads.model.agent import Agent
from agentreads.model.launch import Touch
from agentreads.model.load import Load
from agentreads.model.skill import SkillSet
from agentreads.syntax.prose import is_prose
from agentreads.text.wording import printable


class Focus(NamedTuple):
    fs: Snapshot
    project: Project
    path: str  # The real one.
    folder: str  # The launch folder that it belongs to.
    loads: dict[Agent, Load]  # Of the agents that meet the file.
    is_skill: bool = False
    is_installed: bool = True  # False for a skill that lies in no agent's root.
    opened: str | None = None  # As it was named, if it is a source file: one that an agent opens to work on.

    @property
    def in_use(self) -> frozenset[str]:
        return agents_in_use(self.fs, self.project)

    @property
    def agents(self) -> list[Agent]:
        return agents_by_use(self.fs, self.project)

    def start_folder(self, from_root: bool) -> str:
        """An instruction file is always seen from its own folder, where every agent can meet it."""
        return self.project.root if from_root and self.opened else self.folder

    def folder_name(self, folder: str) -> str:
        root = self.project.root
        return printable(relative(folder, parent(root)) if is_inside(folder, root) and name_of(root) else folder)

    def launch_folders(self) -> list[str]:
        steps = walk(self.fs, self.project, self.project.root)
        return sorted({step.folder for step in steps if isinstance(step, Launched)})

    def started(self, agent: Agent, folder: str | None = None) -> Load:
        return agent.load(self.fs, self.project.launch(folder or self.folder))

    def tree(self, agent: Agent, folder: str) -> Node:
        """Of a start in the folder. A source file is then opened."""
        fs, started = self.fs, self.started(agent, folder)
        strays = misplaced_around(fs, self.project, agent, self.folder)
        if self.opened is None:
            return tree(fs, self.project.root, agent, started, strays)
        touched = agent.load(fs, started.launch._replace(touches=(Touch(parent(self.opened), self.opened),)))
        return tree(fs, self.project.root, agent, touched, strays, started)

    def load_of(self, agent: Agent) -> Load:
        """One that holds the file, if the agent has any."""
        if agent in self.loads:
            return self.loads[agent]
        if agent.skills and not self.is_installed:
            skills = as_if_installed(self.fs, agent.skills, parent(parent(self.path)), [self.path])
            return Load(self.project.launch(self.folder), (), skills)
        return self.started(agent)

    def status(self) -> Status | None:
        used = [(agent, load) for agent, load in self.loads.items() if agent.name in self.in_use]
        fate_of = partial(file_fate, self.fs, self.project.root)
        return status(used or self.loads.items(), self.path, self.project.site.token_budget, fate_of)

    def likely_agent(self) -> Agent:
        """The one whose preview the author most likely wants: it gets the file's text, and is in use."""
        found = status(self.loads.items(), self.path)
        readers = {standing.agent for standing in found.standings if standing.arrives} if found else set()
        return min(self.agents, key=lambda a: (a not in self.loads, a.name not in self.in_use, a not in readers))

    def preview(self, agent: Agent, load: Load, arguments: str) -> Preview:
        if load.subagents.at(self.path):
            return subagent_preview(agent, load, self.path)
        load, marks = arriving(self.fs, self.project.root, agent, load, self.path)
        page = skill_preview(self.fs, agent, load, self.path, arguments) if self.is_skill else preview(agent, load)
        if not self.is_installed and is_left_out(self.fs, self.project, agent, self.path):
            marks = (*marks, Mark(0, MarkKind.CUT, f"No plugin here registers this skill for {agent.title}"))
        return page._replace(marks=(*marks, *page.marks))


def focus_on(workspace: Workspace, path: str) -> Focus:
    fs = workspace.fs
    real = fs.identity(path)
    if fs.entry(path).is_folder:
        return Focus(fs, workspace.project_of(child(real, "file")), real, real, {})
    project = workspace.project_of(path)
    nearest = [job.folder for job in launches_down_to(fs, project, parent(path)) if isinstance(job, Launched)][-1]
    # An editor asks about every file that it shows, and most need not even be read.
    may_be_read = is_instruction_file(path) or real in workspace.last_scan.read
    is_in_plugin = path.endswith(".md") and published_around(fs, project, parent(path))
    view = workspace.view(path) if may_be_read or is_in_plugin else None
    is_source = not (is_instruction_file(path) or (view and view.is_read and is_prose(path)))
    opened = path if is_source and is_inside(path, project.root) else None
    if view is None:
        return Focus(fs, project, real, nearest, {}, opened=opened)
    if view.skills:
        launch = project.launch(nearest)
        loads = {agent: load or Load(launch, (), SkillSet((skill,))) for agent, skill, load in view.skills}
    else:
        loads = {use.agent: use.load for use in view.uses} or dict(view.callers)
    folder = next((load.launch.cwd for load in loads.values()), nearest)
    is_skill = bool(view.skills or (view.commands and not view.uses))
    is_installed = not is_skill or any(use.load for use in (*view.skills, *view.commands))
    return Focus(fs, project, real, folder, loads, is_skill, is_installed, opened)


def is_foreign(workspace: Workspace, focus: Focus) -> bool:
    """A file such as the editor's own settings: in no workspace folder or repository, and met by no agent."""
    places = (focus.path, focus.opened or focus.path)
    is_ours = any(is_inside(path, folder) for path in places for folder in workspace.folders)
    return not (is_ours or focus.loads or focus.project.site.is_repository or focus.fs.entry(focus.path).is_folder)
