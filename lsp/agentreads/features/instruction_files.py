"""Every file of the workspace that is written for an agent."""

from __future__ import annotations

from agentreads.analysis.layout import CONTEXT_NAMES, home_of, is_instruction_file
from agentreads.analysis.workspace import Workspace
from agentreads.files.paths import child
from agentreads.files.source import Source


def instruction_files(workspace: Workspace) -> list[Source]:
    """Those that an agent reads, and those that it passes over for another. Sorted by path."""
    fs, scan = workspace.fs, workspace.current_scan()
    known = {*scan.read, *(finding.path for finding in scan.findings), *workspace.open}
    named = [path for path in known if is_instruction_file(path) and not path.endswith((".json", ".toml"))]
    beside = (child(folder, name) for folder in context_folders(workspace) for name in CONTEXT_NAMES)
    passed_over = {
        fs.identity(path) for path in (*named, *beside) if fs.entry(path).is_file and not fs.entry(path).is_link
    }
    return [source for path in sorted(scan.read | passed_over) if (source := fs.source(path))]


def context_folders(workspace: Workspace) -> set[str]:
    """Where the context files and the skill roots lie."""
    homes = {home_of(path) for path in workspace.current_scan().read if is_instruction_file(path)}
    return homes | {workspace.project_at(folder).root for folder in workspace.folders}
