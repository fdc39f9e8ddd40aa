"""The skills that a repository publishes. No launch in it lists them, but those who install them get each change."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.analysis.arrival.subagents import subagent_arrivals
from agentreads.analysis.arrival.totals import Arrivals, skill_arrivals
from agentreads.analysis.launches.jobs import Siblings, sibling_skills
from agentreads.analysis.launches.publishing import Published, is_sample, published_around, published_loads
from agentreads.analysis.projects.layout import SKILL_ROOTS, holder_of
from agentreads.analysis.projects.project import Project
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent


def published_arrivals(fs: Snapshot, project: Project, agent: Agent, steps: Iterable[object]) -> Arrivals:
    """`steps` are those of a walk."""
    launch = project.launch(project.root)
    found: Arrivals = {}
    for step in steps:
        if isinstance(step, Published):
            for load in (load for each, load in published_loads(fs, project, step.folder) if each is agent):
                found |= skill_arrivals(fs, agent, load.skills, launch) | subagent_arrivals(fs, load.subagents, launch)
        elif isinstance(step, Siblings) and _is_installed_by_hand(fs, project, agent, step.folder):
            for skills in (skills for each, skills in sibling_skills(fs, project, step) if each is agent):
                found |= skill_arrivals(fs, agent, skills, launch)
    return found


def _is_installed_by_hand(fs: Snapshot, project: Project, agent: Agent, folder: str) -> bool:
    """Where the agent has a plugin, that says which skills are published."""
    if is_sample(project, folder) or holder_of(folder, SKILL_ROOTS):
        return False
    kind = agent.plugins
    around = published_around(fs, project, folder)
    return not (kind and kind.registers_skills and any(fs.present(job.folder, (kind.mark,)) for job in around))
