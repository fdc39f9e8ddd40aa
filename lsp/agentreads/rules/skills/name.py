"""A skill's name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents import AGENTS
from agentreads.authoring.skill_edits import MAX_NAME, PORTABLE_NAME, can_edit, portable, set_name
from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import parent
from agentreads.loading.skills import folder_name
from agentreads.loading.what_if import if_skill_found
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import SkillDefectKind
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import comes_of_a_slip, reading_of
from agentreads.rules.skills.fields import correction_to
from agentreads.rules.subjects import DefectiveSkill, SkillFile
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import apply_edits
from agentreads.text.wording import excerpt

MISSING = Rule(
    "skill-name-missing",
    Severity.HINT,
    """The frontmatter has no `name`.

    Radian, Claude Code and Codex take the folder's name. Gemini CLI skips the skill with no message, so this is an
    error if it is in use.

    Fix: add the folder's name (safe, if that name is valid as it is).
    """,
)


@MISSING.on(SkillFile)
def _missing(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    field = skill.frontmatter.field("name")
    if (field and field.value_span.end > field.value_span.start) or not can_edit(skill):
        return
    kinds = {defect.kind for defect in reading.defects}
    if kinds & {SkillDefectKind.BAD_NAME, SkillDefectKind.BAD_FRONTMATTER, SkillDefectKind.NO_FRONTMATTER}:
        return
    is_skipped = SkillDefectKind.NO_NAME in kinds
    folder = folder_name(skill.found_as)
    name = folder if re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_NAME}}}", folder) else portable(folder)
    added = (Fix(f"Add `name: {name}`", name == folder, (set_name(skill, name),)),) if name else ()
    effect = f"{WHO} skip{S} it." if is_skipped else f"{WHO} take{S} the folder's name."
    yield Problem(
        skill.path,
        skill.span_of("name"),
        ("This skill has no name.", effect),
        correction_to(skill, "name") or added,
        severity_in_use=Severity.ERROR if is_skipped else None,
    )


INVALID = Rule(
    "skill-name-invalid",
    Severity.ERROR,
    """The name has characters or a length that the agent rejects.

    Radian takes 1 to 64 ASCII letters, digits, `-` and `_`; Codex takes any 64 characters. Both skip the skill
    otherwise. Without a `name`, the folder's name must pass the same test. A name that several agents refuse,
    or that has a space, is at least a warning, whichever are in use.

    Fixes: move a comment off the name's line (safe); a valid name (unsafe: those who call the skill by name must
    follow).
    """,
)


@INVALID.on(SkillDefectKind.BAD_NAME)
def _invalid(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    skill, defect = defective
    if comes_of_a_slip(context.agent, defective):
        return
    written = _written(skill)
    subject = f'the name "{excerpt(written)}"' if written else "the folder's name, which stands in,"
    sentence = f"{WHO} skip{S} this skill: {subject} must be {defect.detail}."
    edits = (set_name(skill, written),)
    alone = reading_of(context.agent, skill, apply_edits(skill.source.text, edits))
    if written and can_edit(skill) and all(left.kind is not defect.kind for left in alone.defects):
        sentence = f"{WHO} skip{S} this skill: what stands beside the name is taken for a part of it."
        fixes: tuple[Fix, ...] = (Fix("Put the name on a line of its own", True, edits),)
    else:
        fixes = renamings(skill)
    yield Problem(
        skill.path, skill.span_of("name"), (sentence,), fixes, is_for_everyone=_is_wrong_everywhere(context, skill)
    )


def _is_wrong_everywhere(context: Context, skill: SkillText) -> bool:
    if " " in _written(skill):  # The specification forbids it, and a command ends at the first space.
        return True
    readings = (if_skill_found(context.fs, agent, skill.found_as) for agent in AGENTS if agent.skills)
    return sum(any(defect.kind is SkillDefectKind.BAD_NAME for defect in reading.defects) for reading in readings) > 1


def _written(skill: SkillText) -> str:
    field = skill.frontmatter.field("name")
    return skill.frontmatter.meant(field) if field else ""


def renamings(skill: SkillText) -> tuple[Fix, ...]:
    """The folder's name comes first, since the specification wants the two equal, unless `db/setup` says more."""
    folder, own = folder_name(skill.found_as), portable(_written(skill))
    is_fit = len(folder) <= MAX_NAME and re.fullmatch(PORTABLE_NAME, folder)
    names = [folder] if is_fit else []
    names.insert(0 if is_qualified(skill) else len(names), own or portable(folder) or "skill")
    if not can_edit(skill):
        return ()
    return tuple(Fix(f"Name it {name}", False, (set_name(skill, name),)) for name in dict.fromkeys(names))


def is_qualified(skill: SkillText) -> bool:
    """By the folder above its own, as `db-setup` is in `db/setup`: that keeps it apart from `web/setup`."""
    return portable(_written(skill)) == portable(f"{folder_name(parent(skill.found_as))}-{folder_name(skill.found_as)}")
