"""Keys whose value has a type that costs the whole skill."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.skill_edits import can_edit, set_word
from agentreads.authoring.skill_keys import YES
from agentreads.authoring.skill_text import SkillText
from agentreads.model.finding import Fix
from agentreads.model.skill import TOOLS_KEY, SkillDefectKind
from agentreads.rules.rule import Context, Problem
from agentreads.rules.skills.edits import comes_of_a_slip
from agentreads.rules.skills.frontmatter import INVALID
from agentreads.rules.subjects import DefectiveSkill
from agentreads.syntax.frontmatter import Field, scalar_for
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit, line_ending

_HINT_KEY = "argument-hint"
_EXPECTED = {_HINT_KEY: "text in quotes", TOOLS_KEY: "text or a list of texts"}
_NO = ("false", "no", "off", "0", "n")


@INVALID.on(SkillDefectKind.BAD_FIELD)
def _wrong_type(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    skill, defect = defective
    if comes_of_a_slip(context.agent, defective):
        return
    key = defect.detail
    field = skill.frontmatter.field(key)
    sentence = f"{WHO} skip{S} this skill: `{key}` must be {_EXPECTED.get(key, '`true` or `false`, without quotes')}."
    fix = _retyping(skill, field) if field and can_edit(skill) else None
    span = field.span if field else skill.span_of(key)
    yield Problem(skill.path, span, (sentence,), (fix,) if fix else (), cause=key)


def _retyping(skill: SkillText, field: Field) -> Fix | None:
    key, text = field.key, skill.source.text
    written, meant = field.value_span.of(text), skill.frontmatter.meant(field)
    if not written:
        return Fix(f"Remove the empty `{key}`", True, (Edit(skill.path, skill.frontmatter.lines_of(field), ""),))
    if key == _HINT_KEY and "\n" not in written:
        return Fix("Put the hint in quotes", True, (set_word(skill, key, scalar_for(meant, line_ending(text))),))
    if key not in _EXPECTED and meant.lower() in (*YES, *_NO):
        word = "true" if meant.lower() in YES else "false"
        return Fix(f"Write `{word}`", True, (set_word(skill, key, word),))
    return None
