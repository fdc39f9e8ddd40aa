"""A skill's name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import folder_name
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import FaultKind
from agentreads.rules.phrasing import WHO, S
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import MAX_NAME, PORTABLE_NAME, can_edit, clears, comes_of_a_slip, portable, set_name
from agentreads.rules.skills.fields import correction_to
from agentreads.rules.skills.neighbours import is_name_taken
from agentreads.rules.subjects import Faulty, SkillFile, SkillText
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
    kinds = [fault.kind for fault in reading.faults]
    if FaultKind.BAD_NAME in kinds or FaultKind.BAD_FRONTMATTER in kinds or FaultKind.NO_FRONTMATTER in kinds:
        return
    is_skipped = FaultKind.NO_NAME in kinds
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
    otherwise. Without a `name`, the folder's name must pass the same test.

    Fixes: move a comment off the name's line (safe); a valid name (unsafe: those who call the skill by name must
    follow).
    """,
)


@INVALID.on(FaultKind.BAD_NAME)
def _invalid(context: Context, faulty: Faulty) -> Iterator[Problem]:
    skill, fault = faulty
    if comes_of_a_slip(context.agent, faulty):
        return
    written = _written(skill)
    subject = f'the name "{excerpt(written)}"' if written else "the folder's name, which stands in,"
    sentence = f"{WHO} skip{S} this skill: {subject} must be {fault.detail}."
    edits = (set_name(skill, written),)
    if written and can_edit(skill) and clears(skill, edits, fault.kind):
        sentence = f"{WHO} skip{S} this skill: what stands beside the name is taken for a part of it."
        fixes: tuple[Fix, ...] = (Fix("Put the name on a line of its own", True, edits),)
    else:
        fixes = renamings(context.fs, context.site.root, skill)
    yield Problem(skill.path, skill.span_of("name"), (sentence,), fixes)


def _written(skill: SkillText) -> str:
    field = skill.frontmatter.field("name")
    return skill.frontmatter.meant(field) if field else ""


def renamings(fs: Snapshot, root: str, skill: SkillText) -> tuple[Fix, ...]:
    """The folder's name comes first if it will do, since the specification wants the two equal."""
    folder = folder_name(skill.found_as)
    is_fit = len(folder) <= MAX_NAME and re.fullmatch(PORTABLE_NAME, folder)
    names = [folder] if is_fit else []
    names += [portable(_written(skill)) or portable(folder) or "skill"]
    if not can_edit(skill):
        return ()
    free = (name for name in dict.fromkeys(names) if not is_name_taken(fs, root, skill, name))
    return tuple(Fix(f"Name it {name}", False, (set_name(skill, name),)) for name in free)
