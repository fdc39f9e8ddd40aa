"""Which files start the VS Code extension, and which it sends to the server, from what the agents declare."""

import json
from collections.abc import Iterable

from agentreads.agents import AGENTS
from agentreads.model.file_pattern import Role
from agentreads.model.skill import SKILL_FILE

_PATTERNS = [pattern for agent in AGENTS for pattern in agent.patterns]
_GLOBS = [glob for p in _PATTERNS if p.role is not Role.SKILL for glob in (p.glob, *p.near_misses)]
_SETTINGS = [pattern.glob for pattern in _PATTERNS if pattern.role is Role.SETTINGS]
_LANGUAGES = ("markdown", "skill", "instructions", "chatagent", "prompt")  # VS Code's ids for Markdown files.


def activation_events() -> list[str]:
    """Active in every window, to see the first instruction file arrive. The other events only make that sooner."""
    paths = sorted({pattern.mark for pattern in _PATTERNS})
    return [
        *(f"workspaceContains:{path}" for path in paths),
        *(f"onLanguage:{language}" for language in _LANGUAGES),
        "onFileSystem:agentreads",
        "onFileSystem:agentreads-why",
        "onStartupFinished",
    ]


def module() -> str:
    """The text of src/files.ts."""
    globs = [*_names(), *_in_folders()]
    path = "|".join(sorted({_as_regex(glob) for glob in globs}))
    return "\n".join(
        (
            "// Generated from the agents by `make docs`.\n",
            "// One glob, since each takes a search of the workspace.",
            f"export const INSTRUCTION_GLOB = {json.dumps(_any_of(f'**/{glob}' for glob in globs))};\n",
            f"export const SELECTED_GLOBS = {json.dumps(_selected_globs(), indent=2)};\n",
            "// In any case, so that a misnamed file is reported.",
            f"export const INSTRUCTION_PATH = /\\/({path})$/i;\n",
        )
    )


def _names() -> set[str]:
    """Those that count in any folder."""
    return {SKILL_FILE, *(glob for glob in _GLOBS if "/" not in glob)}


def _in_folders() -> list[str]:
    others = {glob for glob in _GLOBS if glob.rpartition("/")[2] not in _names()}
    return sorted(others.difference(_SETTINGS))


def _selected_globs() -> list[str]:
    """An agent's folder in the home has the name of its folder in a project, and holds settings too."""
    folders = [trace[:-1] for agent in AGENTS for trace in agent.traces if trace.find("/") == len(trace) - 1]
    nested = [glob.rpartition("/")[2] for glob in _SETTINGS if "/" in glob]
    endings = {"md", "MD", *(glob.rpartition(".")[2] for glob in _GLOBS if "*" in glob)}
    others = [glob for glob in _GLOBS if glob.rpartition(".")[2] not in endings]
    return [
        f"**/*.{_any_of(endings)}",
        "**/{agentreads,.agentreads,pyproject}.toml",
        f"**/{_any_of(folders)}/**/{_any_of(nested)}",
        *sorted({f"**/{glob}" for glob in others if glob not in _SETTINGS or glob.partition("/")[0] not in folders}),
    ]


def _any_of(names: Iterable[str]) -> str:
    return "{" + ",".join(sorted(set(names))) + "}"


def _as_regex(glob: str) -> str:
    escaped = glob.lower().replace(".", r"\.").replace("/", r"\/")
    return escaped.replace(r"**\/*", ".+").replace(r"**\/", r"(.+\/)?").replace("*", "[^/]+")
