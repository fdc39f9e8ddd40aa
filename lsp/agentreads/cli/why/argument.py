"""From the PATH that the user wrote, to a file and the project that it is asked about for."""

from __future__ import annotations

import os

from agentreads.analysis.check import folder_of_loose_file
from agentreads.analysis.projects.layout import holder_of_toml_command, is_instruction_file, launch_folder_of
from agentreads.analysis.projects.project import project_root
from agentreads.cli.errors import UsageError
from agentreads.cli.options import working_folder
from agentreads.files.disk import Kind
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative, resolve
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Host
from agentreads.syntax.prose import is_prose
from agentreads.text.wording import excerpt, nearest


def named_path(fs: Snapshot, written: str) -> str:
    """A source file may be yet to come. Instructions that are not there have no text to judge."""
    if not written:
        raise UsageError("PATH is empty")
    path = fs.spellings.on_disk(resolve(working_folder(), written.replace(os.sep, "/")))
    entry = fs.entry(path)
    if entry.kind is Kind.LOCKED:
        raise UsageError(f"{written}: permission denied")
    is_below_a_file = any(fs.entry(folder).is_file for folder in chain(None, parent(path)))
    is_for_agents = is_instruction_file(path) or is_prose(path) or holder_of_toml_command(path)
    if not (entry.exists or entry.is_link) and (is_for_agents or is_below_a_file):
        meant = nearest(name_of(path), fs.names(parent(path)), 0.75)
        raise UsageError(f"{written}: no such file or folder" + (f". Did you mean {excerpt(meant)}?" if meant else ""))
    return path


def root_for(fs: Snapshot, host: Host, path: str) -> str:
    """A file in an agent's home, or above the working folder, is asked about for the project at hand."""
    here = project_root(fs, working_folder())
    is_folder = fs.entry(path).is_folder
    folder = fs.identity(path if is_folder else parent(path))
    if is_inside(path, here) and not is_inside(folder, here):
        return here  # A link leads out of it.
    own = repository_root(fs, folder)
    is_users = host.home and is_inside(path, host.home) and relative(path, host.home).startswith(".")
    if own and not (is_users and own == host.home):
        return own
    stands_in = is_inside(folder, here) and not (host.home and is_inside(host.home, here))  # A home is no project.
    if stands_in or is_users or (not is_folder and is_inside(here, launch_folder_of(path))):
        return here
    if is_folder:
        return folder
    return holder_of_toml_command(fs.place(path)) or folder_of_loose_file(fs, fs.place(path))


def spelled_from(fs: Snapshot, root: str, path: str) -> str:
    """The path with the links above the root resolved. Those below it decide how an agent finds the file."""
    top = next((folder for folder in chain(None, path) if fs.identity(folder) == root), None)
    if top is None:
        return fs.place(path)
    return root if top == path else child(root, relative(path, top))
