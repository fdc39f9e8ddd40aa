"""What a path's name says about it, for any agent."""

from __future__ import annotations

from agentreads.agents import AGENTS
from agentreads.files.paths import SEP, name_of, parent
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Format, Role
from agentreads.model.skill import SKILL_FILE

_SHARED_FOLDERS = (".github",)  # Most of what they hold is not for an agent.


def launch_marks(agent: Agent) -> tuple[str, ...]:
    """Any of these makes a folder one where the agent may be started."""
    return agent.marks(Role.CONTEXT, Role.RULE, Role.SKILL, Role.COMMAND, Role.SUBAGENT, Role.SETTINGS)


def _marks(role: Role) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark for agent in AGENTS for mark in agent.marks(role)))


CONTEXT_NAMES = _marks(Role.CONTEXT)
RULE_FOLDERS = _marks(Role.RULE)
SKILL_ROOTS = _marks(Role.SKILL)
CALLABLE_FOLDERS = (*_marks(Role.COMMAND), *_marks(Role.SUBAGENT))
SETTINGS_NAMES = _marks(Role.SETTINGS)
LAUNCH_MARKS = (*CONTEXT_NAMES, *RULE_FOLDERS, *SKILL_ROOTS, *CALLABLE_FOLDERS, *SETTINGS_NAMES)
MARK_FOLDERS = frozenset(mark.partition("/")[0] for mark in LAUNCH_MARKS if "/" in mark)
OWN_FOLDERS = MARK_FOLDERS.difference(_SHARED_FOLDERS)
PLUGIN_MARKS = tuple(agent.plugins.mark for agent in AGENTS if agent.plugins)

_SETTINGS_FORMATS = {p.glob: p.format for a in AGENTS for p in a.files if p.role in (Role.SETTINGS, Role.MANIFEST)}
_TOML_COMMAND_FOLDERS = tuple(agent.toml_commands for agent in AGENTS if agent.toml_commands)
_FOLDED_NAMES = frozenset(name.rpartition("/")[2].lower() for name in CONTEXT_NAMES)


def is_context_name(name: str) -> bool:
    """In any case of letters."""
    return name.lower() in _FOLDED_NAMES


def is_skill_name(name: str) -> bool:
    return name.lower() == SKILL_FILE.lower()


def holder_of(path: str, relatives: tuple[str, ...]) -> str | None:
    """The folder F for which the path lies in F/relative, the innermost if there are several."""
    slashed = path.replace(SEP, "/") + "/"
    end = max(slashed.rfind(f"/{relative}/") for relative in relatives) if relatives else -1
    return None if end < 0 else path[:end] or SEP


def launch_folder_of(path: str) -> str:
    """The folder whose launch a file belongs to: for `.claude/CLAUDE.md`, the one above `.claude`."""
    folder = parent(path)
    if name_of(folder) in PLUGIN_MARKS:
        return parent(folder)
    if name_of(folder) in MARK_FOLDERS and f"{name_of(folder)}/{name_of(path)}".lower() in map(str.lower, LAUNCH_MARKS):
        return parent(folder)
    if is_context_name(name_of(path)) and not holder_of(path, RULE_FOLDERS):
        return folder
    return holder_of(path, RULE_FOLDERS + SKILL_ROOTS + CALLABLE_FOLDERS) or folder


def holder_of_toml_command(path: str) -> str | None:
    return holder_of(path, _TOML_COMMAND_FOLDERS) if path.endswith(".toml") else None


def is_instruction_file(path: str) -> bool:
    """Whether an agent may look for it by its name. Any other file can only be imported."""
    name = name_of(path)
    if name.endswith(".md") and holder_of(path, CALLABLE_FOLDERS):
        return True
    is_settings = settings_format(path) is not None
    return is_context_name(name) or is_skill_name(name) or is_settings or holder_of(path, RULE_FOLDERS) is not None


def settings_format(path: str) -> Format | None:
    """None unless the file is an agent's settings, or a manifest."""
    return _SETTINGS_FORMATS.get(f"{name_of(parent(path))}/{name_of(path)}") or _SETTINGS_FORMATS.get(name_of(path))
