"""Whether a file among the subagents was meant to be one."""

from __future__ import annotations

import re

from agentreads.authoring.skill_text import SkillText
from agentreads.authoring.subagent_keys import meant_key
from agentreads.files.paths import name_of, parent
from agentreads.files.source import Source
from agentreads.model.subagent import SubagentSet

_DOCUMENT = (
    r"(?i)[_.].*|(?:readme|changelog|contributing|licen[cs]e|index|notes|todo|templates?|agents|claude|gemini)"
    r"(?:[._-][a-z]{2}(?:[_-][a-z]{2,4})?|\.local)?\.md|.*[._-](?:readme|template)\.md|readme[._-].*"
)
_MATERIAL = r"(?i)[_.].*|assets|common|context|examples|includes|knowledge|references?|resources|shared|templates?"


def is_blank(source: Source) -> bool:
    return not source.text.strip("\ufeff \t\r\n")


def is_meant(text: SkillText, among: SubagentSet) -> bool:
    """Not an empty file, a README, or material that a subagent is told to read."""
    if is_blank(text.source):
        return False
    keys = {meant_key(field.key) for field in text.frontmatter.fields}
    name, folder = name_of(text.found_as), name_of(parent(text.found_as))
    if {"name", "description"} <= keys or "tools" in keys:
        return True
    if re.fullmatch(_DOCUMENT, name) or re.fullmatch(_MATERIAL, folder):
        return False
    if keys & {"name", "description"} or text.repair.slips:
        return True
    is_shouted = name.rpartition(".")[0].isupper() and len(name) > len("SEO.md")  # As in `USAGE.md`.
    others = (other.source.text for _, other in among.defined if other.source and not other.defects)
    return not is_shouted and not any(f"/{name}" in other for other in others)
