"""The order in which views and hovers name the agents."""

from __future__ import annotations

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.project import Project, audience_of
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent


def agents_by_use(fs: Snapshot, project: Project) -> list[Agent]:
    """Those in use, then those that are likely, then the rest."""
    audience = audience_of(fs, project)
    return sorted(project.agents, key=lambda agent: audience.use_of(agent.name))


def sorted_by_use(view: FileView) -> FileView:
    use_of = audience_of(view.fs, view.project).use_of
    return view._replace(
        uses=tuple(sorted(view.uses, key=lambda use: use_of(use.agent.name))),
        skills=tuple(sorted(view.skills, key=lambda use: use_of(use.agent.name))),
        commands=tuple(sorted(view.commands, key=lambda use: use_of(use.agent.name))),
    )
