"""The Agent Skills specification, where no agent enforces it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.authoring.skill_edits import MAX_DESCRIPTION, MAX_NAME, PORTABLE_NAME, can_edit, set_name
from agentreads.authoring.skill_keys import KNOWN_KEYS
from agentreads.authoring.skill_text import SkillText
from agentreads.loading.skills import folder_name
from agentreads.model.finding import Fix, Severity
from agentreads.rules.rule import Problem, Rule
from agentreads.rules.skills.name import is_qualified
from agentreads.rules.subjects import SharedContext
from agentreads.text.wording import excerpt

_LIMITS = {"description": MAX_DESCRIPTION, "compatibility": 500}
_SPECIFICATION = "The Agent Skills specification"

NOT_PORTABLE = Rule(
    "skill-not-portable",
    Severity.HINT,
    """The skill breaks the Agent Skills specification, though the agents load it.

    The specification wants a name of up to 64 lower-case letters, digits and single hyphens that equals the folder's;
    a description of up to 1,024 characters; `compatibility` of up to 500; and other keys under `metadata`. A key that
    some agent knows is never reported.

    Fix: a portable name (unsafe: those who call the skill by name must follow).
    """,
    gives_way=True,
    is_only_hint=True,
)


@NOT_PORTABLE.on(SkillText)
def _not_portable(_: SharedContext, skill: SkillText) -> Iterator[Problem]:
    frontmatter = skill.frontmatter
    for field in frontmatter.fields[:200] if can_edit(skill) else ():
        key, span = field.key, field.value_span
        if key not in KNOWN_KEYS:
            sentence = f"{_SPECIFICATION} has no key `{excerpt(key)}`, and wants extra keys under `metadata`."
            yield Problem(skill.path, field.key_span, (sentence,))
        elif key in _LIMITS and span.end - span.start > _LIMITS[key] and len(frontmatter.meant(field)) > _LIMITS[key]:
            yield Problem(skill.path, span, (f"{_SPECIFICATION} allows `{key}` {_LIMITS[key]:,} characters.",))
        elif key == "name" and (wanted := _wanted_of(frontmatter.meant(field), folder_name(skill.found_as))):
            folder = folder_name(skill.found_as)
            is_fit = len(folder) <= MAX_NAME and re.fullmatch(PORTABLE_NAME, folder) and not is_qualified(skill)
            fixes = (Fix(f"Name it {folder}", False, (set_name(skill, folder),)),) if is_fit else ()
            yield Problem(skill.path, span, (f"{_SPECIFICATION} wants a name {wanted}.",), fixes)


def _wanted_of(name: str, folder: str) -> str:
    if not name:
        return ""
    if len(name) > MAX_NAME or name != name.lower() or not all(part.isalnum() for part in name.split("-")):
        return f"of up to {MAX_NAME} lower-case letters, digits and single hyphens"
    if name == folder:
        return ""
    from unicodedata import normalize

    return (
        "" if normalize("NFKC", name) == normalize("NFKC", folder) else f"that equals its folder's, {excerpt(folder)}"
    )
