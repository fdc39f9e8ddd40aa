"""How Radian reads a SKILL.md. Its frontmatter looks like YAML, but is read line by line."""

from __future__ import annotations

import re

from agentreads.files.memo import cached_by_file
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import body_of, folder_name, unreadable_skill
from agentreads.model.skill import HIDE_KEY, Effect, Reading, SkillDefect, SkillDefectKind
from agentreads.model.usage import Usage
from agentreads.syntax.frontmatter import unquoted
from agentreads.text.blanks import RUST_SPACE
from agentreads.text.regex import regex
from agentreads.text.units import Unit, measure

MAX_DESCRIPTION = 1024
MAX_BODY = 65_536

_NAME = regex(r"[A-Za-z0-9_-]{1,64}")
_JOINERS = {">": " ", ">-": " ", ">+": " ", "|": "\n", "|-": "\n", "|+": "\n"}


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    parsed = _frontmatter(source.text) if source.is_utf8 else SkillDefect(SkillDefectKind.NOT_UTF8)
    if isinstance(parsed, SkillDefect):
        return Reading(path, source, folder_name(path), defects=(parsed,))
    fields, body_start = parsed
    name = fields.get("name", "").strip(RUST_SPACE) or folder_name(path)
    description = fields.get("description", "").strip(RUST_SPACE)
    defects = _description_defects(description)
    if not _NAME.fullmatch(name):
        defects.append(SkillDefect(SkillDefectKind.BAD_NAME, detail="1 to 64 ASCII letters, digits, `-` and `_`"))
    if fs.entry(path).is_link:
        defects.append(SkillDefect(SkillDefectKind.SYMLINK, Effect.NOT_RUN))
    is_hidden = fields.get(HIDE_KEY, "").strip(RUST_SPACE).lower() == "true"
    body = Usage(source.size - measure(source.text[:body_start], Unit.BYTES), MAX_BODY)
    return Reading(path, source, name, description, tuple(defects), description, is_hidden, body_start, body)


def _description_defects(description: str) -> list[SkillDefect]:
    if not description:
        return [SkillDefect(SkillDefectKind.NO_DESCRIPTION)]
    defects = []
    if len(description) > MAX_DESCRIPTION:
        usage = Usage(len(description), MAX_DESCRIPTION, Unit.CODE_POINTS)
        defects.append(SkillDefect(SkillDefectKind.LONG_DESCRIPTION, usage=usage))
    if description.isprintable():
        return defects
    if control := re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", description):
        defects.append(
            SkillDefect(SkillDefectKind.BAD_DESCRIPTION, detail=f"holds the control character U+{ord(control[0]):04X}")
        )
    elif "\t" in description or "\n" in description:
        detail = "holds a tab" if "\t" in description else "holds a line break"
        defects.append(SkillDefect(SkillDefectKind.BAD_DESCRIPTION, Effect.TOLERATED, detail))
    return defects


def _frontmatter(text: str) -> tuple[dict[str, str], int] | SkillDefect:
    """The fields, and where the body starts."""
    end = text.find("\n") + 1
    if not end or text[:end].rstrip(RUST_SPACE) != "---":
        return SkillDefect(SkillDefectKind.NO_FRONTMATTER)
    parts: dict[str, list[str]] = {}
    current: list[str] | None = None
    joiner = ""  # Empty in a plain value.
    while end < len(text):
        start, end = end, text.find("\n", end) + 1 or len(text)
        line = text[start:end]
        trimmed = line.strip(RUST_SPACE)
        is_indented = line[0] in " \t"
        if trimmed == "---" and line[0] == "-":
            return {key: "".join(value) for key, value in parts.items()}, end
        if not trimmed:
            current, joiner = None, ""
        elif trimmed[0] == "#" and not (is_indented and joiner):
            continue
        elif is_indented:
            if current is not None and (joiner or (current and _continues_plain(trimmed))):
                current += [joiner or " ", trimmed] if current else [trimmed]
        else:
            key, colon, value = line.partition(":")
            key, value = key.strip(RUST_SPACE), value.strip(RUST_SPACE)
            if not colon or not key:
                return _bad_line(text, start, end)
            joiner = _JOINERS.get(value, "")
            value = "" if joiner else unquoted(value)
            current = parts[key] = [value] if value else []
    return SkillDefect(SkillDefectKind.NO_FRONTMATTER)


def _bad_line(text: str, start: int, end: int) -> SkillDefect:
    if not re.compile(r"(?m)^---[^\S\n]*$").search(text, end):
        return SkillDefect(SkillDefectKind.NO_FRONTMATTER)  # It has run on into the body.
    detail = "a line that is not indented must be `key: value`"
    return SkillDefect(SkillDefectKind.BAD_FRONTMATTER, detail=detail, offset=start, is_by_line=True)


def _continues_plain(line: str) -> bool:
    return ":" not in line and line != "-" and not line.startswith("- ")


def invoke(reading: Reading, arguments: str) -> str:
    body = body_of(reading)
    if "$ARGUMENTS" in body:
        return body.replace("$ARGUMENTS", arguments)
    return f"{body.rstrip()}\n\n{arguments}" if arguments else body
