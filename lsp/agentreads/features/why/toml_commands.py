"""Commands written in TOML. No loader reads them, so they are known by their place alone."""

from __future__ import annotations

from enum import Enum, auto

from agentreads.analysis.projects.layout import holder_of, holder_of_toml_command
from agentreads.features.why.question import Question
from agentreads.files.paths import child, name_of
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent


class CommandPlace(Enum):
    FOUND = auto()  # At the root, or in the home.
    INSTALLED = auto()  # In one of the home's extensions.
    PUBLISHED = auto()  # In another extension.
    ELSEWHERE = auto()


def is_toml_command(question: Question) -> bool:
    return any(place_of_command(question, agent) for agent in question.project.site.known)


def place_of_command(question: Question, agent: Agent) -> CommandPlace | None:
    if question.is_folder or not agent.toml_commands or not question.path.endswith(".toml"):
        return None
    fs, name, home = question.fs, name_of(agent.toml_commands), agent.home_folder(question.launch.host)

    def is_extension(folder: str) -> bool:
        return bool(agent.plugins and fs.entry(child(folder, agent.plugins.mark)).is_file)

    own = [child(question.project.root, agent.toml_commands), *([child(home, name)] if home else [])]
    if question.real in _commands_in(fs, own):
        return CommandPlace.FOUND
    installed = [child(home, f"extensions/{each}") for each in fs.names(child(home, "extensions"))] if home else []
    if question.real in _commands_in(fs, [child(each, name) for each in installed if is_extension(each)]):
        return CommandPlace.INSTALLED
    if holder_of_toml_command(question.path):
        return CommandPlace.ELSEWHERE
    top = holder_of(question.path, (name,))
    return CommandPlace.PUBLISHED if top and is_extension(top) else None


def _commands_in(fs: Snapshot, folders: list[str]) -> set[str]:
    """Real paths, at any depth and through links."""
    found: set[str] = set()
    entered: set[str] = set()
    pending = list(folders)
    while pending:
        entry = fs.entry(path := pending.pop())
        if entry.is_folder and entry.real not in entered:
            entered.add(entry.real)
            pending += [child(entry.real, name) for name in fs.names(path)]
        elif path.endswith(".toml"):
            found.add(fs.identity(path))
    return found
