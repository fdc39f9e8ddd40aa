"""`${CLAUDE_...}`: only these spellings are replaced, and nothing escapes them."""

from __future__ import annotations

import re

from agentreads.agents.claude.frontmatter import bounds
from agentreads.agents.claude.settings import home_folder
from agentreads.files.paths import child, name_of, parent
from agentreads.model.call import PLUGIN_FOLDER, SKILL_FOLDER, Slot, SlotKind
from agentreads.model.launch import Launch
from agentreads.model.skill import Skill
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_NAMES = "CLAUDE_(?:SKILL_DIR|PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|SESSION_ID|EFFORT)"
_VARIABLE = regex(rf"\$\{{({_NAMES})\}}")
_UNBRACED = regex(rf"\$({_NAMES})\b")
_ANY_SESSION = "00000000-0000-0000-0000-000000000000"


def variables(text: str) -> tuple[Slot, ...]:
    start = bounds(text)[1]
    slots = [Slot(SlotKind.VARIABLE, Span(*found.span()), found[1]) for found in _VARIABLE.finditer(text, start)]
    for found in _UNBRACED.finditer(text, start):
        slots.append(Slot(SlotKind.INERT, Span(*found.span()), f"only ${{{found[1]}}}, with braces, is replaced"))
    return tuple(slots)


def values(launch: Launch, skill: Skill) -> dict[str, str]:
    known = {"CLAUDE_PROJECT_DIR": launch.cwd, "CLAUDE_SESSION_ID": _ANY_SESSION, "CLAUDE_EFFORT": "medium"}
    plugin = skill.plugin
    if skill.path and (not skill.is_command or (not plugin and name_of(skill.path).lower() == "skill.md")):
        known[SKILL_FOLDER] = parent(skill.path)
    if plugin:
        data = re.sub(r"[^A-Za-z0-9_-]", "-", f"{plugin.name}@{plugin.origin}")
        known[PLUGIN_FOLDER] = plugin.folder
        known["CLAUDE_PLUGIN_DATA"] = child(home_folder(launch.host) or "~/.claude", f"plugins/data/{data}")
    return known


def filled(text: str, known: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda found: known.get(found[1], found[0]), text)
