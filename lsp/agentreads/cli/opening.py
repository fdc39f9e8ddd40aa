"""How `show`, `cost` and `why` open a project: on this machine, with the user's own home."""

from __future__ import annotations

import os

from agentreads.analysis.projects.hosts import this_machine
from agentreads.analysis.projects.project import Project, open_project
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, reject_too_deep
from agentreads.config.settings import Settings
from agentreads.config.settings_file import read_settings_file
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path


def named_folder(written: str, flag: str = "") -> str:
    """Its real path. `flag` leads the message if it is none."""
    if not os.path.isdir(written):
        raise UsageError(f"{flag}{written}: {'not a folder' if os.path.exists(written) else 'no such folder'}")
    reject_too_deep(written)
    return real_path(written)


def project_at(fs: Snapshot, root: str, flags: Settings) -> Project:
    from_file, errors = read_settings_file(fs, root)
    if errors:
        raise bad_settings(fs, errors)
    return open_project(fs, root, this_machine(flags.home), from_file.under(flags))
