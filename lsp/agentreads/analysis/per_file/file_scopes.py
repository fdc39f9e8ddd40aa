"""The scopes that are written in one file, for each agent that reads them."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.launches.jobs import launch_loads
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.analysis.projects.project import Project
from agentreads.files.memo import cached
from agentreads.files.paths import is_inside, parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import Scope
from agentreads.model.agent import Agent
from agentreads.model.load import Load


def scopes_written_in(fs: Snapshot, project: Project, path: str) -> list[tuple[Agent, Scope]]:
    """As each agent reads them when it starts nearest to the file. Settings may hold several."""
    own = launch_folder_of(path)
    found: dict[Agent, list[Scope]] = {}
    for folder in dict.fromkeys((project.root, parent(own), own)):
        if is_inside(folder, project.root):
            found.update(_by_file(fs, project, folder).get(path, {}))
    return [(agent, scope) for agent in project.agents for scope in found.get(agent, ())]


@cached
def _by_file(fs: Snapshot, project: Project, folder: str) -> dict[str, dict[Agent, list[Scope]]]:
    found: dict[str, dict[Agent, list[Scope]]] = {}
    for agent, load in launch_loads(fs, project, folder):
        for scope in () if load.launch.touches else dict.fromkeys(_scopes(load)):
            if any(is_inside(base, project.root) for base in scope.bases):
                found.setdefault(scope.path, {}).setdefault(agent, []).append(scope)
    return found


def _scopes(load: Load) -> Iterator[Scope]:
    yield from filter(None, (file.activation.scope for file in load.files))
    yield from filter(None, (skill.scope for skill in load.skills.skills))
    yield from load.extra_globs
