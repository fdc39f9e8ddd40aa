"""Every file of the workspace that is written for an agent."""

from __future__ import annotations

from agentreads.analysis.projects.layout import is_instruction_file
from agentreads.analysis.projects.project import project_root
from agentreads.analysis.references.inventory import inventory, is_for_agents
from agentreads.analysis.workspace import Workspace
from agentreads.files.paths import is_inside, parent
from agentreads.files.repository import repository_root
from agentreads.files.source import Source
from agentreads.syntax.prose import is_prose


def instruction_files(workspace: Workspace) -> list[Source]:
    """Those that an agent reads or passes over for another, commands, and skills' own Markdown. Sorted by path."""
    fs, scan = workspace.fs, workspace.current_scan()
    known = {*(finding.path for finding in scan.findings), *workspace.open}
    named = [path for path in known if is_instruction_file(path) and is_prose(path)]
    for root in project_roots(workspace):
        named += (path for path in inventory(fs, root).prose if is_for_agents(fs, root, path))
    passed_over = {fs.identity(path) for path in named if fs.entry(path).is_file and not fs.entry(path).is_link}
    return [source for path in sorted(scan.read | passed_over) if (source := fs.source(path))]


def project_roots(workspace: Workspace) -> list[str]:
    """Of the workspace's folders, and of the repositories in them that have instruction files."""
    fs, folders = workspace.fs, workspace.folders
    inside = {parent(path) for path in workspace.current_scan().read if any(is_inside(path, f) for f in folders)}
    nested = {root for folder in inside if (root := repository_root(fs, folder))}
    return sorted(nested | {project_root(fs, folder) for folder in folders})
