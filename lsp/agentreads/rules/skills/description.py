"""A skill's description: the text from which the model decides to use it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.authoring.skill_edits import (
    MAX_DESCRIPTION,
    can_edit,
    cut_at_sentence,
    drafted_description,
    set_text,
    without_controls,
)
from agentreads.authoring.skill_text import SkillText
from agentreads.loading.skills import folder_name
from agentreads.model.finding import TOLERATED, Fix, Severity
from agentreads.model.skill import Effect, SkillDefectKind
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import comes_of_a_slip, fix_assuming, readings_after
from agentreads.rules.skills.fields import correction_to
from agentreads.rules.skills.frontmatter import EFFECTS
from agentreads.rules.subjects import DefectiveSkill, SharedContext, SkillFile
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.frontmatter_values import Value
from agentreads.syntax.yaml_nodes import NULLS
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import collapse
from agentreads.text.secrets import redact
from agentreads.text.spans import BOM
from agentreads.text.wording import count, excerpt

KEY = "description"
_LAYOUT = r"\n[ \t]*+(?:[-*+] |\d+[.)] |\r?\n)"
_QUOTES = "\"'“”„‘’"
_WHEN_NOT_TO_USE = r"(?i)\b(?:(?:do not|don't|never|not to) (?:use|trigger|invoke)|not for|skip (?:when|for|if))\b"


def _value(text: str) -> Value:
    frontmatter = Frontmatter(text)
    field = frontmatter.field(KEY)
    if field is None:
        return Value("")
    value = frontmatter.value(field)
    is_laid_out = text.startswith("|", field.value_span.start) and re.search(_LAYOUT, field.value_span.of(text))
    return value._replace(doubt=value.doubt or "its list or paragraphs become one line") if is_laid_out else value


def _rewrite(skill: SkillText, title: str, value: Value) -> tuple[Fix, ...]:
    edits = (set_text(skill, KEY, value.text),)
    return (fix_assuming(title, value.doubt, edits),) if value.text and can_edit(skill) else ()


MISSING = Rule(
    "skill-description-missing",
    Severity.ERROR,
    """The description is absent or empty.

    Radian and Codex skip the skill, Gemini CLI skips it or lists it blank, and Claude Code lists the body's first
    line. Radian also finds none if the value starts on the line after the key.

    Fixes: put the value on the key's line, or in a `>-` block if it is wrapped, which Prettier keeps (safe);
    draft one from the body (unsafe).
    """,
)


@MISSING.on(SkillDefectKind.NO_DESCRIPTION, SkillDefectKind.NO_FRONTMATTER)
def _missing(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    skill, defect = defective
    is_empty = can_edit(skill) and not skill.frontmatter.fields and not skill.source.text.startswith(BOM)
    if not (is_empty if defect.kind is SkillDefectKind.NO_FRONTMATTER else can_edit(skill)):
        return
    if comes_of_a_slip(context.agent, defective):
        return
    meant = skill.source.parsed(_value)
    if meant.text not in NULLS:
        what = f"{WHO} find{S} no description in this form."
        fixes = _rewrite(skill, "Write it in a form that every agent reads", meant)
    else:
        what = "This skill has no description."
        draft = Value(drafted_description(skill, folder_name(skill.found_as)), doubt="check its wording")
        fixes = correction_to(skill, KEY) or _rewrite(skill, "Draft it from the body", draft)
    yield Problem(skill.path, skill.span_of(KEY), (what, EFFECTS[defect.effect]), fixes)


TOO_LONG = Rule(
    "skill-description-too-long",
    Severity.ERROR,
    """The description is over the agent's limit.

    Radian skips a skill whose description has more than 1,024 code points. Codex cuts it there, if it lists
    descriptions at all. Claude Code cuts the description and `when_to_use` together at 1,536 UTF-16 units.

    The Agent Skills specification allows 1,024 characters, so more is at least a warning, unless you name only agents
    that take it whole.

    Fix: cut it at a sentence (unsafe: the title says which text is lost).
    """,
)


@TOO_LONG.on(SkillDefectKind.LONG_DESCRIPTION)
def _too_long(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    skill, defect = defective
    usage = defect.usage
    if usage is None or comes_of_a_slip(context.agent, defective):
        return
    breach, is_skipped = _breach(skill), defect.effect is Effect.SKIPPED
    if breach:
        effect = f"skip{S} the skill" if is_skipped else f"cut{S} it at {usage.amount(usage.limit)}"
        sentences: tuple[str, ...] = (breach, f"{WHO} {effect}.")
    else:
        effect = f"skip{S} the skill" if is_skipped else f"cut{S} it short"
        sentences = (
            f"{WHO} {effect}: the description has {usage.amount(usage.own)}, and the limit is {usage.limit:,}.",
        )
    span, fixes = skill.span_of(KEY), _shortened(skill)
    is_for_everyone = bool(breach) or usage.limit == MAX_DESCRIPTION  # A reader that goes by lines counts escapes too.
    yield Problem(skill.path, span, sentences, fixes, once_per=skill.path, is_for_everyone=is_for_everyone)


@TOO_LONG.on(SkillText)
def _too_long_elsewhere(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    """It gives way to the finding of an agent that minds."""
    span = skill.span_of(KEY)
    if context.site.has_named_agents or span.end - span.start <= MAX_DESCRIPTION or not can_edit(skill):
        return
    if not _has_slip(skill) and (breach := _breach(skill)):
        sentences, fixes = (breach, "Some agents skip such a skill."), _shortened(skill)
        yield Problem(
            skill.path,
            span,
            sentences,
            fixes,
            Severity.WARNING,
            cause="specification",
            once_per=skill.path,
            is_for_everyone=True,
        )


def _breach(skill: SkillText) -> str:
    length = len(skill.source.parsed(_value).text)
    allowed = f"the Agent Skills specification allows {MAX_DESCRIPTION:,}"
    return f"The description has {length:,} characters, and {allowed}." if length > MAX_DESCRIPTION else ""


def _shortened(skill: SkillText) -> tuple[Fix, ...]:
    limits = (MAX_DESCRIPTION, MAX_DESCRIPTION * 3 // 4, MAX_DESCRIPTION // 4)  # Some count more than we do.
    return next(filter(None, (_shortening(skill, limit) for limit in limits)), ())


def _shortening(skill: SkillText, limit: int) -> tuple[Fix, ...]:
    meant = skill.source.parsed(_value).text
    shorter = cut_at_sentence(meant, limit)
    lost = meant[len(shorter) :].strip()
    if not lost:
        return ()
    cost = f'drops "{excerpt(redact(lost), 80)}"'
    if (warning := re.search(_WHEN_NOT_TO_USE, lost)) and warning.end() > 70:
        cost += f', with "{excerpt(redact(lost[warning.start() :]), 80)}"'
    title = f"Cut it to {count(len(shorter), 'character')}"
    return _rewrite(skill, title, Value(shorter, doubt=cost))


INVALID = Rule(
    "skill-description-invalid",
    Severity.ERROR,
    """The description holds control characters, or is not text.

    Radian skips a skill for a control character. Its manual forbids tabs and line breaks too, but the program accepts
    them, so those are info if it is in use, and a hint otherwise. A list or a map makes Codex skip the skill, and
    Claude Code list the body's first line.

    Fix: write it as plain text (safe, unless it joins the items or paragraphs of a `|` block).
    """,
)


@INVALID.on(SkillDefectKind.BAD_DESCRIPTION)
def _invalid(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    skill, defect = defective
    if comes_of_a_slip(context.agent, defective):
        return
    meant = skill.source.parsed(_value)
    fixes = _rewrite(skill, "Write it as plain text", meant._replace(text=without_controls(meant.text)))
    severity, in_use = TOLERATED if defect.effect is Effect.TOLERATED else (None, None)
    sentences = (f"The description {defect.detail}.", EFFECTS[defect.effect])
    yield Problem(skill.path, skill.span_of(KEY), sentences, fixes, severity, in_use)


MISREAD = Rule(
    "skill-description-misread",
    Severity.WARNING,
    """The agent reads another description than the author meant.

    In YAML, ` #` starts a comment, so `Fix issue #12` is listed as `Fix issue`. Radian reads line by line: it stops at
    a blank line in a block, drops a continuation line that holds `:`, and keeps escapes as written. Claude Code ends
    the frontmatter at a `---` inside a value. Curly or stray quotes around it are info, and a difference only in
    escapes is a hint.

    Fix: a quoted line or a `>-` block, which every agent reads alike (safe, unless the `#` may be a comment).
    """,
)


@MISREAD.on(SkillFile)
def _misread(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    meant = skill.source.parsed(_value).text
    if not reading.taken or reading.taken == meant or not meant or reading.is_skipped:
        return
    taken = collapse(reading.taken)
    if taken == meant or not can_edit(skill) or skill.source.is_utf16 or _has_slip(skill):
        return
    same = next((i for i, (a, b) in enumerate(zip(taken, meant, strict=False)) if a != b), min(len(taken), len(meant)))
    if meant.startswith(taken):
        why = ': " #" starts a comment' if meant[same:].startswith(" #") else ""
        tail = excerpt(redact(meant)[max(0, same - 30) : same])
        sentence = f'{WHO} read{S} only {same:,} of the description\'s {len(meant):,} characters, up to "{tail}"{why}.'
    else:
        got, wanted = (excerpt(redact(text)[max(0, same - 15) :], 50) for text in (taken, meant))
        sentence = f'{WHO} read{S} "{got}" where the description means "{wanted}".'
    severity = None
    if _without_escapes(taken) == _without_escapes(meant):
        severity = Severity.HINT
    elif taken.strip(_QUOTES) == meant.strip(_QUOTES):
        severity = Severity.INFO
    site = context.site
    is_shown = site.makes_hints or (severity is not Severity.HINT and context.agent.name not in site.muted)
    fixes = _read_alike(context, skill) if is_shown else ()
    yield Problem(skill.path, skill.span_of(KEY), (sentence,), fixes, severity)


def _without_escapes(text: str) -> str:
    return collapse(re.sub(r"\\[nt]", " ", text).replace("\\", "").replace("''", "'"))


def _has_slip(skill: SkillText) -> bool:
    return any(slip.span.touches(skill.span_of(KEY)) for slip in skill.repair.slips)


def _read_alike(context: Context, skill: SkillText) -> tuple[Fix, ...]:
    meant = skill.source.parsed(_value)
    edit = set_text(skill, KEY, meant.text)
    before, after = (
        [collapse(reading.taken or meant.text) != meant.text for reading in readings]
        for readings in (readings_after(context.site.known, skill, edits) for edits in ([], [edit]))
    )
    if any(misreads and not misread for misread, misreads in zip(before, after, strict=True)):
        return ()
    return (fix_assuming("Write it in a form that every agent reads alike", meant.doubt, (edit,)),)
