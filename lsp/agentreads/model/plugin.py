"""A folder of skills, commands and subagents that is installed as one."""

from __future__ import annotations

from agentreads.files.memo import by_identity
from agentreads.records import NamedTuple

INLINE = "inline"


class NamedCommand(NamedTuple):
    """One that a manifest names itself. It has a file, or else its text stands in the manifest."""

    name: str
    path: str
    content: str | None = None
    description: str = ""


@by_identity
class Plugin(NamedTuple):
    """What its manifests come to. Each path exists, and the agent takes it."""

    name: str  # The prefix of all that it registers.
    folder: str
    origin: str = INLINE  # The name of its marketplace, or how else it came.
    skill_folders: tuple[str, ...] = ()
    command_paths: tuple[str, ...] = ()  # Files and folders.
    named_commands: tuple[NamedCommand, ...] = ()
    subagent_folder: str | None = None  # None: there is none, or a list replaces it.
    subagent_files: tuple[str, ...] = ()
    dependencies: tuple[str, ...] = ()
    is_on_by_default: bool = True
    chooses_skills: bool = False  # A manifest lists them, so any other is left out on purpose.

    @property
    def is_empty(self) -> bool:
        has_subagents = self.subagent_folder or self.subagent_files
        return not (self.skill_folders or self.command_paths or self.named_commands or has_subagents)
