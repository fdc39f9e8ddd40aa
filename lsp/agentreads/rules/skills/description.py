"""A skill's description: the text from which the model decides to use it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.loading.skills import folder_name
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import Effect, FaultKind
from agentreads.rules.phrasing import WHO, S
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import (
    MAX_DESCRIPTION,
    can_edit,
    clears,
    cut_at_sentence,
    drafted_description,
    readings_after,
    set_text,
    without_controls,
)
from agentreads.rules.skills.fields import correction_to
from agentreads.rules.skills.frontmatter import EFFECTS
from agentreads.rules.subjects import Faulty, SkillFile, SkillText
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.yaml_nodes import NULLS, Items, Scalar
from agentreads.text.blanks import collapse
from agentreads.text.secrets import redact
from agentreads.text.spans import BOM
from agentreads.text.wording import count, excerpt

KEY = "description"


def _meant(text: str) -> str:
    frontmatter = Frontmatter(text)
    field = frontmatter.field(KEY)
    return frontmatter.meant(field) if field else ""


def _rewrite(skill: SkillText, title: str, value: str, kind: FaultKind, *, is_safe: bool) -> tuple[Fix, ...]:
    edits = (set_text(skill, KEY, value),)
    return (Fix(title, is_safe, edits),) if value and can_edit(skill) and clears(skill, edits, kind) else ()


MISSING = Rule(
    "skill-description-missing",
    Severity.ERROR,
    """The description is absent or empty.

    Radian and Codex skip the skill, Gemini CLI skips it or lists it blank, and Claude Code lists the body's first
    line. Radian also finds none if the value starts on the line after the key.

    Fixes: put the value on the key's line (safe); draft one from the body (unsafe).
    """,
)


@MISSING.on(FaultKind.NO_DESCRIPTION, FaultKind.NO_FRONTMATTER)
def _missing(context: Context, faulty: Faulty) -> Iterator[Problem]:
    skill, fault = faulty
    is_empty = can_edit(skill) and not skill.frontmatter.fields and not skill.source.text.startswith(BOM)
    if not (is_empty if fault.kind is FaultKind.NO_FRONTMATTER else can_edit(skill)):
        return
    meant, kind = skill.source.parsed(_meant), FaultKind.NO_DESCRIPTION
    if meant not in NULLS and not meant.startswith("# "):
        what = f"{WHO} find{S} no description in this form."
        fixes = _rewrite(skill, "Write it as one quoted line", meant, kind, is_safe=not meant.startswith("- "))
    else:
        what = "This skill has no description."
        draft = drafted_description(skill, folder_name(skill.found_as))
        fixes = correction_to(skill, KEY) or _rewrite(skill, "Draft it from the body", draft, kind, is_safe=False)
    yield Problem(skill.path, skill.span_of(KEY), (what, EFFECTS[fault.effect]), fixes)


TOO_LONG = Rule(
    "skill-description-too-long",
    Severity.ERROR,
    """The description is over the agent's limit.

    Radian skips a skill whose description has more than 1,024 code points. Codex cuts it there, if it lists
    descriptions at all. Claude Code cuts the description and `when_to_use` together at 1,536 UTF-16 units.

    Fix: cut it at a sentence (unsafe: text is lost).
    """,
)


@TOO_LONG.on(FaultKind.LONG_DESCRIPTION)
def _too_long(context: Context, faulty: Faulty) -> Iterator[Problem]:
    skill, fault = faulty
    usage = fault.usage
    if usage is None:
        return
    effect = f"skip{S} the skill" if fault.effect is Effect.SKIPPED else f"cut{S} it short"
    sentence = f"{WHO} {effect}: the description has {usage.amount(usage.own)}, and the limit is {usage.limit:,}."
    fixes: tuple[Fix, ...] = ()
    for limit in (MAX_DESCRIPTION, MAX_DESCRIPTION * 3 // 4, MAX_DESCRIPTION // 4):  # Some count more than we do.
        shorter = cut_at_sentence(skill.source.parsed(_meant), limit)
        title = f"Cut it to {count(len(shorter), 'character')}"
        fixes = fixes or _rewrite(skill, title, shorter, fault.kind, is_safe=False)
    yield Problem(skill.path, skill.span_of(KEY), (sentence,), fixes)


INVALID = Rule(
    "skill-description-invalid",
    Severity.ERROR,
    """The description holds control characters, or is not text.

    Radian skips a skill for a control character. Its manual forbids tabs and line breaks too, but the program accepts
    them, so those are info. A list or a map makes Codex skip the skill, and Claude Code list the body's first line.

    Fix: write it as one clean line (safe).
    """,
)


@INVALID.on(FaultKind.BAD_DESCRIPTION)
def _invalid(context: Context, faulty: Faulty) -> Iterator[Problem]:
    skill, fault = faulty
    field = skill.frontmatter.field(KEY)
    node = skill.frontmatter.alone(field) if field else None
    text = skill.source.parsed(_meant)
    if isinstance(node, Items) and text.startswith("- "):
        text = "; ".join(item.text for item in node.items if isinstance(item, Scalar))
    fixes = _rewrite(skill, "Write it as one clean line", without_controls(text), fault.kind, is_safe=True)
    severity = Severity.INFO if fault.effect is Effect.TOLERATED else None
    sentences = (f"The description {fault.detail}.", EFFECTS[fault.effect])
    yield Problem(skill.path, skill.span_of(KEY), sentences, fixes, severity)


MISREAD = Rule(
    "skill-description-misread",
    Severity.WARNING,
    """The agent reads another description than the author meant.

    In YAML, ` #` starts a comment, so `Fix issue #12` is listed as `Fix issue`. Radian reads line by line: it stops at
    a blank line in a block, drops a continuation line that holds `:`, and keeps escapes as written. Claude Code ends
    the frontmatter at a `---` inside a value. A difference only in how quotes are escaped is a hint.

    Fix: one quoted line, which every agent reads alike (safe, unless the `#` may be a real comment).
    """,
)


@MISREAD.on(SkillFile)
def _misread(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    meant = skill.source.parsed(_meant)
    if not reading.taken or reading.taken == meant or not meant or reading.is_skipped:
        return
    taken = collapse(reading.taken)
    if taken == meant or not can_edit(skill) or skill.source.is_utf16:
        return
    same = next((i for i, (a, b) in enumerate(zip(taken, meant, strict=False)) if a != b), min(len(taken), len(meant)))
    if meant.startswith(taken):
        why = ': " #" starts a comment' if meant[same:].startswith(" #") else ""
        tail = excerpt(redact(meant)[max(0, same - 30) : same])
        sentence = f'{WHO} read{S} only {same:,} of the description\'s {len(meant):,} characters, up to "{tail}"{why}.'
    else:
        got, wanted = (excerpt(redact(text)[max(0, same - 15) :], 50) for text in (taken, meant))
        sentence = f'{WHO} read{S} "{got}" where the description means "{wanted}".'
    is_cosmetic = _without_escapes(taken) == _without_escapes(meant)
    severity = Severity.HINT if is_cosmetic else None
    yield Problem(skill.path, skill.span_of(KEY), (sentence,), _one_quoted_line(skill, meant), severity)


def _without_escapes(text: str) -> str:
    return collapse(re.sub(r"\\[nt]", " ", text).replace("\\", "").replace("''", "'"))


def _one_quoted_line(skill: SkillText, meant: str) -> tuple[Fix, ...]:
    edit = set_text(skill, KEY, meant)
    if any(reading.taken and collapse(reading.taken) != meant for reading in readings_after(skill, [edit])):
        return ()
    written = edit.span.of(skill.source.text)
    may_be_comment = written[:1] not in "|>" and re.search(r"\s#\s", written)
    return (Fix("Write it as one quoted line", not may_be_comment, (edit,)),)
