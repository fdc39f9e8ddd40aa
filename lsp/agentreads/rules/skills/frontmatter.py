"""Frontmatter that is not there, or does not parse."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.skill_edits import can_edit, drafted_description, portable, written_name
from agentreads.authoring.skill_text import SkillText, value_or_key
from agentreads.loading.skills import body_of, folder_name
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import Effect, Reading, SkillDefectKind
from agentreads.rules.files.content import flattened_target
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import comes_of_a_slip, fix_assuming, reading_of
from agentreads.rules.subjects import DefectiveSkill, SharedContext, SkillFile
from agentreads.syntax.frontmatter import Frontmatter, Placement, scalar_for
from agentreads.syntax.slips import SlipKind
from agentreads.syntax.yaml_nodes import Pairs, YamlError
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import collapse
from agentreads.text.secrets import redact
from agentreads.text.spans import BOM, Edit, Span, first_line, line_around, line_ending, text_start
from agentreads.text.wording import count, excerpt

EFFECTS = {
    Effect.SKIPPED: f"{WHO} skip{S} the skill.",
    Effect.NO_FIELDS: f"{WHO} list{S} it with the body's first line for a description.",
    Effect.STAND_IN: f"{WHO} list{S} it with no description of yours.",
    Effect.EXECUTED: f"{WHO} run{S} it as JavaScript, which is not simulated.",
    Effect.UNLISTED: f"In a plugin, {WHO} never tell{S} the model of it.",
    Effect.CUT: f"{WHO} cut{S} it short.",
    Effect.TOLERATED: f"The manual of {WHO} forbids this, though the program accepts it.",
}
_OF_FRONTMATTER = frozenset(SkillDefectKind) - {
    SkillDefectKind.NOT_UTF8,
    SkillDefectKind.SYMLINK,
    SkillDefectKind.TOO_LARGE,
}
_MISREAD = f"{WHO} misread{S} the skill."

MISSING = Rule(
    "skill-frontmatter-missing",
    Severity.ERROR,
    """A `SKILL.md` has no frontmatter, or it is not at the top, or not between two plain `---` lines.

    Radian, Codex and Gemini CLI skip the skill. Claude Code lists it with the body's first line. For Radian and Codex
    a byte order mark before the `---` hides the frontmatter too. `check --fix` removes it. Most editors hide the mark
    from the server, and have no quick fix for it: save the file as UTF-8 without one.

    Fixes: write the missing or mistyped `---` (safe, unless the body may start elsewhere); remove blank lines before
    it (safe); move it above other text, or insert one (unsafe).
    """,
)


@MISSING.on(SkillFile)
def _misplaced(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    if skill.repair.has(SlipKind.BLOCK) and (harm := _harm(context, skill, reading)):
        slip, severity = skill.repair.slips[0], Severity.WARNING if harm == _MISREAD else None
        yield Problem(skill.path, slip.span, (f"{slip.problem}.", harm), fix_for_slips(skill), severity)


@MISSING.on(SkillDefectKind.NO_FRONTMATTER)
def _missing(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    skill, text = defective.text, defective.text.source.text
    start, end, effect = text_start(text), line_ending(text), EFFECTS[defective.defect.effect]
    if flattened_target(context.fs, skill.source):
        return
    corrected = skill.repair.corrected or text
    if start and not _lacks_frontmatter(reading_of(context.agent, skill, corrected.removeprefix(BOM))):
        if not comes_of_a_slip(context.agent, defective):
            sentences = ("A byte order mark stands before the `---`.", effect, "Save the file as UTF-8 without a BOM.")
            fix = Fix("Remove the byte order mark", True, (Edit(skill.path, Span(0, start), ""),))
            yield Problem(skill.path, first_line(text), sentences, (fix,), cause="bom")
    elif skill.repair.has(SlipKind.BLOCK):
        return
    elif skill.frontmatter.placement is Placement.ABSENT:
        name = portable(folder_name(skill.found_as)) or "skill"
        description = scalar_for(drafted_description(skill, name), end)
        block = end.join(("---", f"name: {written_name(name)}", f"description: {description}", "---", "", ""))
        fix = Fix("Insert frontmatter", False, (Edit(skill.path, Span(start, start), block),))
        yield Problem(skill.path, first_line(text), ("This skill has no frontmatter.", effect), (fix,))
    elif skill.frontmatter.fields or not can_edit(skill):  # If it is there and empty, the description is missing.
        yield Problem(
            skill.path, first_line(text), ("The frontmatter is not set off by two plain `---` lines.", effect)
        )


def _lacks_frontmatter(reading: Reading) -> bool:
    return any(defect.kind is SkillDefectKind.NO_FRONTMATTER for defect in reading.defects)


def _harm(context: Context, skill: SkillText, reading: Reading) -> str:
    """What the slips cost this agent, as a sentence. Empty if it reads the skill as it was meant."""
    if skill.source.is_utf16 or skill.source.is_partial:
        return ""
    corrected = reading_of(context.agent, skill, skill.repair.corrected)
    left = {defect.kind for defect in corrected.defects} - {SkillDefectKind.NOT_UTF8}
    if skill.repair.has(SlipKind.BLOCK):
        left.discard(SkillDefectKind.NO_FRONTMATTER)  # A byte order mark is a second cause.
    for defect in reading.defects:
        if defect.kind not in left and defect.kind in _OF_FRONTMATTER and defect.effect is not Effect.TOLERATED:
            return EFFECTS[defect.effect]
    is_misplaced = skill.repair.has(SlipKind.BLOCK, SlipKind.LAYOUT) and not reading.is_skipped
    return _MISREAD if is_misplaced and _received(reading) != _received(corrected) else ""


def _received(reading: Reading) -> tuple[object, ...]:
    return reading.name, collapse(reading.description), reading.is_hidden, body_of(reading).strip()


def fix_for_slips(skill: SkillText) -> tuple[Fix, ...]:
    """One fix for all the slips, since the frontmatter does not parse while any is left."""
    repair = skill.repair
    first, *others = dict.fromkeys(slip.remedy for slip in repair.slips)
    title = f"{first}, and fix {count(len(others), 'more mistake')}" if others else first
    doubt = "; ".join(dict.fromkeys(slip.doubt for slip in repair.slips if slip.doubt))
    edits = tuple(Edit(skill.path, *change) for change in repair.changes)
    return (fix_assuming(excerpt(title, 120), excerpt(doubt, 200), edits),)


INVALID = Rule(
    "skill-frontmatter-invalid",
    Severity.ERROR,
    """An agent cannot parse the frontmatter, or it is not valid YAML, or a field is not where it was meant to be.

    The usual cause is `: ` in a value without quotes. The agents tolerate that one, each by its own repair, but strict
    tools reject it, so it is always at least a warning. Radian reads line by line, and rejects some valid YAML, such
    as a list that is not indented. Frontmatter over 256 KiB, 64 levels or 10,000 nodes is not parsed.

    A known key that is indented into a `description: >-` block is reported only after a finished sentence, and with no
    prose below it.

    Fix: correct the indentation, colons, quotes and repeated keys, and keep the comments (safe, unless a line has two
    possible meanings: then the title says which is taken).
    """,
)


@INVALID.on(SkillFile)
def _slipped(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    if skill.repair.slips and not skill.repair.has(SlipKind.BLOCK) and (harm := _harm(context, skill, reading)):
        slip, severity = skill.repair.main_slip, Severity.WARNING if harm == _MISREAD else None
        sentences = (f"The frontmatter has a mistake: {excerpt(redact(slip.problem), 160)}.", harm)
        yield Problem(
            skill.path,
            slip.span,
            sentences,
            fix_for_slips(skill),
            severity,
            once_per=skill.path,
            is_for_everyone=slip.kind is not SlipKind.STYLE,
        )


@INVALID.on(SkillDefectKind.BAD_FRONTMATTER)
def _rejected(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    """What the lenient reader cannot make sense of either."""
    skill, defect = defective
    if skill.repair.has(SlipKind.BLOCK) or comes_of_a_slip(context.agent, defective):
        return
    error = _yaml_error(skill.frontmatter)
    offset, why = defect.offset or 0, defect.detail
    if error and not defect.is_by_line:
        offset, why = error.offset, error.problem
    sentences = (f"The frontmatter does not parse: {excerpt(why, 160)}.", EFFECTS[defect.effect])
    fixes = fix_for_slips(skill) if skill.repair.slips else ()
    yield Problem(
        skill.path,
        _blamed(skill, offset),
        sentences,
        fixes,
        cause="rejected",
        once_per=skill.path,
        is_for_everyone=error is not None,
    )


@INVALID.on(SkillText)
def _tolerated(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    is_placed = skill.frontmatter.placement is Placement.TOP and not skill.repair.has(SlipKind.BLOCK)
    error = _yaml_error(skill.frontmatter) if is_placed else None
    field = skill.frontmatter.field_at(error.offset) if error and error.problem.startswith("control") else None
    if error is None or (field and field.key == "description"):  # That is an invalid description.
        return
    slip = skill.repair.main_slip if skill.repair.slips else None
    if error.is_limit:
        sentences: tuple[str, ...] = (f"The frontmatter is not checked: {error.problem}.",)
    else:
        sentences = (
            f"The frontmatter is not valid YAML: {excerpt(redact((slip or error).problem), 160)}.",
            f"{WHO} tolerate{S} it, but a strict parser rejects the skill.",
        )
    severity = Severity.ERROR if error.is_limit else Severity.WARNING
    span, fixes = (slip.span, fix_for_slips(skill)) if slip else (_blamed(skill, error.offset), ())
    yield Problem(
        skill.path, span, sentences, fixes, severity, cause="tolerated", once_per=skill.path, is_for_everyone=True
    )


def _yaml_error(frontmatter: Frontmatter) -> YamlError | None:
    """With its offset in the whole text."""
    parsed = frontmatter.yaml
    if isinstance(parsed, YamlError):
        return parsed._replace(offset=frontmatter.inner.start + parsed.offset)
    for key in parsed.repeated_keys() if isinstance(parsed, Pairs) else ():
        field = frontmatter.field(key)
        return YamlError(field.key_span.start if field else frontmatter.inner.start, f"`{key}` is given twice")
    return None


def _blamed(skill: SkillText, offset: int) -> Span:
    """The value that holds the offset if it starts on its key's line, or else the line."""
    text = skill.source.text
    field = skill.frontmatter.field_at(offset)
    if field and not text.startswith(("\r", "\n"), field.value_span.start):
        return value_or_key(field)
    return line_around(text, min(offset, len(text)))
