"""Frontmatter that is not there, or does not parse."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.loading.skills import folder_name
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import Effect, FaultKind
from agentreads.rules.files.content import flattened_target
from agentreads.rules.phrasing import WHO, S
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import clears, drafted_description, portable, set_text, written_name
from agentreads.rules.subjects import Faulty, Reader, SkillText, value_or_key
from agentreads.syntax.frontmatter import Field, Frontmatter, Placement, scalar_for
from agentreads.syntax.yaml_nodes import Pairs, YamlError
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.blanks import collapse
from agentreads.text.spans import BOM, Edit, Span, apply_edits, first_line, line_around, line_ending, text_start
from agentreads.text.wording import excerpt

EFFECTS = {
    Effect.SKIPPED: f"{WHO} skip{S} the skill.",
    Effect.NO_FIELDS: f"{WHO} list{S} it with the body's first line for a description.",
    Effect.STAND_IN: f"{WHO} list{S} it with no description of yours.",
    Effect.CUT: f"{WHO} cut{S} it short.",
    Effect.TOLERATED: f"The manual of {WHO} forbids this, though the program accepts it.",
}
_PLAIN_WORDS = {
    "mapping values are not allowed": 'a value with ": " in it needs quotes',
    "expected <block end>": "text follows a closing bracket or quote, or a line is out of step with the others",
    "found character": "a value that starts with a special character needs quotes",
}

MISSING = Rule(
    "skill-frontmatter-missing",
    Severity.ERROR,
    """A `SKILL.md` has no frontmatter, or it is not at the top, or it is not closed.

    Radian, Codex and Gemini CLI skip the skill. Claude Code lists it with the body's first line. For Radian and Codex
    a byte order mark before the `---` hides the frontmatter too: save the file as UTF-8 without one.

    Fixes: close it, or remove blank lines before it (safe); move it above other text, or insert one (unsafe).
    """,
)


@MISSING.on(FaultKind.NO_FRONTMATTER)
def _missing(context: Context, faulty: Faulty) -> Iterator[Problem]:
    skill, text = faulty.text, faulty.text.source.text
    frontmatter, start, end = skill.frontmatter, text_start(text), line_ending(text)
    if flattened_target(context.fs, skill.source):
        return
    span, fix, advice = first_line(text), None, ""
    if frontmatter.placement is Placement.ABSENT:
        what = "This skill has no frontmatter."
        name = portable(folder_name(skill.found_as)) or "skill"
        description = scalar_for(drafted_description(skill, name), end)
        block = end.join(("---", f"name: {written_name(name)}", f"description: {description}", "---", "", ""))
        fix = Fix("Insert frontmatter", False, (Edit(skill.path, Span(start, start), block),))
    elif frontmatter.placement is Placement.LATE:
        what = "The frontmatter does not start on the first line."
        span, fix = line_around(text, frontmatter.span.start), _move_to_top(skill)
    elif frontmatter.placement is Placement.UNCLOSED:
        what = "The frontmatter is never closed with `---`."
        at = frontmatter.inner.end
        closer = f"{'' if text[at - 1] == chr(10) else end}---{end}"
        fix = Fix("Close the frontmatter", True, (Edit(skill.path, Span(at, at), closer),))
    elif text.startswith(BOM):
        what, advice = "A byte order mark stands before the `---`.", "Save the file as UTF-8 without a BOM."
    elif frontmatter.fields:
        what = "The frontmatter is not set off by two plain `---` lines."
    else:
        return  # It is there and empty: the description is what is missing.
    yield Problem(skill.path, span, (what, EFFECTS[faulty.fault.effect], advice), (fix,) if fix else ())


def _move_to_top(skill: SkillText) -> Fix:
    text, block = skill.source.text, skill.frontmatter.span
    before = Span(text_start(text), block.start)
    if not before.of(text).strip():
        return Fix("Remove the blank lines before it", True, (Edit(skill.path, before, ""),))
    moved = block.of(text).rstrip("\r\n") + line_ending(text) + before.of(text)
    return Fix("Move the frontmatter to the top", False, (Edit(skill.path, Span(before.start, block.end), moved),))


INVALID = Rule(
    "skill-frontmatter-invalid",
    Severity.ERROR,
    """An agent cannot parse the frontmatter, or it is not valid YAML.

    The usual cause is `: ` in a value without quotes. The agents tolerate that one, each by its own repair, but strict
    tools reject it, so it is always at least a warning. Radian reads line by line, and rejects some valid YAML, such
    as a list that is not indented. Frontmatter over 256 KiB, 64 levels or 10,000 nodes is not parsed.

    Fix: quote the value, or indent the lines (safe, unless a comment is lost).
    """,
    floor=Severity.WARNING,
)


@INVALID.on(FaultKind.BAD_FRONTMATTER)
def _rejected(context: Context, faulty: Faulty) -> Iterator[Problem]:
    skill, fault = faulty
    error = _yaml_error(skill.frontmatter)
    is_same = error is not None and not fault.detail.startswith("a line")
    offset, why = (error.offset, error.problem) if error and is_same else (fault.offset or 0, fault.detail)
    sentences = (f"The frontmatter does not parse: {excerpt(why, 160)}.", EFFECTS[fault.effect])
    fixes = () if error and error.is_limit else _repair(skill)
    yield Problem(skill.path, _blamed(skill, offset), sentences, fixes, once_per=skill.path)


@INVALID.on(SkillText)
def _tolerated(reader: Reader, skill: SkillText) -> Iterator[Problem]:
    error = _yaml_error(skill.frontmatter) if skill.frontmatter.placement is Placement.TOP else None
    field = skill.frontmatter.field_at(error.offset) if error and error.problem.startswith("control") else None
    if error is None or (field and field.key == "description"):  # That is an invalid description.
        return
    if error.is_limit:
        sentences: tuple[str, ...] = (f"The frontmatter is not checked: {error.problem}.",)
    else:
        sentences = (
            f"The frontmatter is not valid YAML: {excerpt(error.problem, 160)}.",
            f"{WHO} put{S} up with it, but a strict parser rejects the skill.",
        )
    severity = Severity.ERROR if error.is_limit else Severity.WARNING
    fixes = () if error.is_limit else _repair(skill)
    span = _blamed(skill, error.offset)
    yield Problem(skill.path, span, sentences, fixes, severity, cause="tolerated", once_per=skill.path)


def _yaml_error(frontmatter: Frontmatter) -> YamlError | None:
    """With its offset in the whole text."""
    parsed = frontmatter.yaml
    if isinstance(parsed, YamlError):
        problem = next(
            (plain for start, plain in _PLAIN_WORDS.items() if parsed.problem.startswith(start)), parsed.problem
        )
        return YamlError(frontmatter.inner.start + parsed.offset, problem, parsed.is_limit)
    for key in parsed.repeated_keys() if isinstance(parsed, Pairs) else ():
        field = frontmatter.field(key)
        return YamlError(field.key_span.start if field else frontmatter.inner.start, f"`{key}` is given twice")
    return None


def _blamed(skill: SkillText, offset: int) -> Span:
    """The value that holds the offset if it starts on its key's line, or else the line."""
    text = skill.source.text
    field = skill.frontmatter.field_at(offset)
    if field and not _is_nested(text, field):
        return value_or_key(field)
    return line_around(text, min(offset, len(text)))


def _is_nested(text: str, field: Field) -> bool:
    return text.startswith(("\r", "\n"), field.value_span.start)


def _repair(skill: SkillText) -> tuple[Fix, ...]:
    frontmatter, text = skill.frontmatter, skill.source.text
    quotings: list[Edit] = []
    is_safe = True
    for field in frontmatter.fields[:200]:
        if not isinstance(frontmatter.alone(field), YamlError):
            continue
        if _is_nested(text, field) and field.key != "description":
            quotings += _quoted_lines(skill, field)
        elif frontmatter.field(field.key) is field:
            meant, written = frontmatter.meant(field), field.value_span.of(text)
            is_safe = is_safe and meant.count("#") == written.count("#")
            quotings.append(set_text(skill, field.key, meant))
    indentings = [edit for edit in _indented_lines(skill) if not any(q.span.holds(edit.span.start) for q in quotings)]
    edits = (*quotings, *indentings)
    if not edits or _yaml_error(Frontmatter(apply_edits(text, edits))):
        return ()
    if not clears(skill, edits, FaultKind.BAD_FRONTMATTER):
        return ()
    return (Fix("Quote the value" if quotings else "Indent the lines", is_safe, edits),)


def _quoted_lines(skill: SkillText, field: Field) -> Iterator[Edit]:
    text = skill.source.text
    for line in re.compile(r"(?m)^[ \t]*+(?:(?:- )*+[\w-]++: |(?:- )++)([^\r\n]++)").finditer(text, *field.value_span):
        written = scalar_for(collapse(line[1]))
        if isinstance(read_yaml(line[0].strip() + "\n"), YamlError) and "\n" not in written:
            yield Edit(skill.path, Span(*line.span(1)), written)


def _indented_lines(skill: SkillText) -> Iterator[Edit]:
    """Tabs become spaces, and a list at the margin, or a value's next line, moves in."""
    text, inner = skill.source.text, skill.frontmatter.inner
    lists = [field.value_span for field in skill.frontmatter.fields if "\n-" in field.value_span.of(text)]
    for line in re.compile(r"(?m)^(\t*+)([^\r\n]++)").finditer(text, *inner):
        is_loose = line[2][0] not in " #" and ":" not in line[2] and line.start() > inner.start
        is_listed = any(span.holds(line.start()) for span in lists)
        if line[1] or is_loose or is_listed:
            yield Edit(skill.path, Span(*line.span(1)), "  " * max(1, len(line[1])))
