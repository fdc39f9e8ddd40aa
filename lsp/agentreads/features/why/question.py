"""The file that is asked about, and the sessions in which an agent might meet it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from agentreads.analysis.launches.jobs import Launched, launch_loads
from agentreads.analysis.launches.publishing import published_around, published_loads
from agentreads.analysis.launches.walk import launches_down_to, walk
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.analysis.projects.project import Project
from agentreads.features.why.meetings import Meeting, meeting_in
from agentreads.files.paths import is_inside, parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.launch import Launch, Touch
from agentreads.model.load import Load


class Question:
    def __init__(self, fs: Snapshot, project: Project, launch: Launch, path: str) -> None:
        self.fs = fs
        self.project = project
        self.launch = launch  # At the root.
        self.path = path  # As it was named.
        self.real = fs.identity(path)
        self.is_folder = fs.entry(path).is_folder

    @property
    def touch(self) -> Touch:
        return Touch(self.path, None) if self.is_folder else Touch(parent(self.path), self.path)

    def short(self, path: str) -> str:
        return self.project.site.short(path)

    def session(self, agent: Agent, *touches: Touch) -> Load:
        return agent.load(self.fs, self.launch._replace(touches=touches))

    def meeting(self, agent: Agent, load: Load) -> Meeting | None:
        return meeting_in(self.fs, agent, load, self.real)

    def started_below(self, agent: Agent) -> Iterator[Load]:
        """In each other folder where it has files of its own. Those on the way to the file come first."""
        root, own = self.project.root, launch_folder_of(self.path)
        near = [job.folder for job in launches_down_to(self.fs, self.project, own) if isinstance(job, Launched)]
        # A fixture's folder, or one that git ignores, is no launch folder, and an agent reads it all the same.
        for folder in dict.fromkeys((*near, own)):
            if folder != root and is_inside(folder, root) and self.fs.entry(folder).is_folder:
                yield agent.load(self.fs, self.launch._replace(cwd=self.fs.identity(folder)))
        for folder in self._launch_folders:
            if folder not in near:
                loads = launch_loads(self.fs, self.project, folder)
                yield from (load for each, load in loads if each is agent and not load.launch.touches)

    def installed(self, agent: Agent) -> Iterator[Load]:
        """With each plugin that the file lies in."""
        for job in published_around(self.fs, self.project, parent(self.real)):
            yield from (load for each, load in published_loads(self.fs, self.project, job.folder) if each is agent)

    @cached_property
    def _launch_folders(self) -> list[str]:
        """Any file may be imported or linked to from any of them. A home is too large to search."""
        root = self.project.root
        home, is_repository = self.launch.host.home, self.project.site.is_repository
        if self.is_folder or not is_inside(self.real, root) or (home and is_inside(home, root) and not is_repository):
            return []
        return sorted({step.folder for step in walk(self.fs, self.project, root) if isinstance(step, Launched)})
