"""What a path's name says about it, for any agent."""

from __future__ import annotations

from agentreads.agents import AGENTS
from agentreads.files.paths import SEP, name_of, parent
from agentreads.model.agent import Agent
from agentreads.model.skill import SKILL_FILE


def launch_marks(agent: Agent) -> tuple[str, ...]:
    """Any of these makes a folder one where the agent may be started."""
    return (
        *agent.context_names,
        *agent.rule_folders,
        *(agent.skills.roots if agent.skills else ()),
        *agent.settings_names,
    )


CONTEXT_NAMES = tuple(dict.fromkeys(name for agent in AGENTS for name in agent.context_names))
RULE_FOLDERS = tuple(folder for agent in AGENTS for folder in agent.rule_folders)
SKILL_ROOTS = tuple(dict.fromkeys(root for agent in AGENTS if agent.skills for root in agent.skills.roots))
SETTINGS_NAMES = tuple(name for agent in AGENTS for name in agent.settings_names)
LAUNCH_MARKS = tuple(dict.fromkeys(mark for agent in AGENTS for mark in launch_marks(agent)))
OWN_FOLDERS = frozenset(mark.partition("/")[0] for mark in LAUNCH_MARKS if "/" in mark)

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


def home_of(path: str) -> str:
    """The folder whose launch a file belongs to: for `.claude/CLAUDE.md`, the one above `.claude`."""
    folder = parent(path)
    if name_of(folder) in OWN_FOLDERS and f"{name_of(folder)}/{name_of(path)}".lower() in map(str.lower, LAUNCH_MARKS):
        return parent(folder)
    if is_context_name(name_of(path)) and not holder_of(path, RULE_FOLDERS):
        return folder
    return holder_of(path, RULE_FOLDERS + SKILL_ROOTS) or folder


def is_instruction_file(path: str) -> bool:
    """Whether an agent may look for it by its name. Any other file can only be imported."""
    name = name_of(path)
    is_settings = f"{name_of(parent(path))}/{name}" in SETTINGS_NAMES
    return is_context_name(name) or is_skill_name(name) or is_settings or holder_of(path, RULE_FOLDERS) is not None
