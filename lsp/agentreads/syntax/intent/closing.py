"""Where the frontmatter was meant to end."""

from __future__ import annotations

import re

from agentreads.syntax.frontmatter_values import BLOCK_HEADER, PROSE_KEYS
from agentreads.syntax.intent.lines import FAMILIAR_KEYS, Line
from agentreads.syntax.slips import Replacement, Slip, SlipKind
from agentreads.text.spans import Span, line_ending, text_start

_FENCE = r"[-–—−]{2,}+(?:yaml)?|[–—]|(?:- ){2,}-|\+{3}|={3,}|_{3,}|\*{3}|\.{3}|(?:```|~~~)(?:ya?ml)?|-"
UNCLOSED = "The frontmatter is never closed with `---`"
BODY_STARTS = "what follows is taken for the body"


Corrections = list[tuple[Slip, Replacement]]


def is_plain_fence(line: Line) -> bool:
    return line.text.rstrip(" \t") == "---"


def is_fence(line: Line) -> bool:
    return bool(re.fullmatch(_FENCE, line.content)) and not (line.indent and line.content == "-")


def close(text: str, lines: list[Line]) -> tuple[int, int, Corrections]:
    """How many of the lines are frontmatter, and where the body starts."""
    end = line_ending(text)
    exact = next((number for number, line in enumerate(lines) if is_plain_fence(line)), None)
    fence = next((number for number, line in enumerate(lines) if not line.indent and is_fence(line)), None)
    sure = _surely_inside(lines[:exact]) if exact is not None else 0
    count, is_set_off = 0, False  # Through the last line of a field; whether a gap has come since.
    for number, line in enumerate(lines):
        if number == exact:
            return number, line.next, []
        is_last_chance = number >= sure and not (line.indent and exact is not None and _is_tight(lines[number:exact]))
        if count and is_last_chance and is_fence(line) and not (is_set_off and line.content[0] in "`~"):
            slip = Slip(SlipKind.BLOCK, line.span, "The frontmatter must close with a plain `---`", "Write `---`")
            if line.content[0] in "`~-" and "--" not in line.content.replace(" ", ""):
                slip = slip._replace(doubt=BODY_STARTS)  # It may start a code block or a list.
            return number, line.next, [(slip, Replacement(line.span, "---"))]
        if count and number >= sure and (glued := re.match(r"-{3,}+[ \t]*+", line.text)):
            slip = Slip(SlipKind.BLOCK, line.span, "The closing `---` needs a line of its own", "Break the line")
            body_start = line.start + glued.end()
            return number, body_start, [(slip, Replacement(Span(line.start, body_start), f"---{end}"))]
        if not line.content or (line.is_comment and not line.indent):
            is_set_off = True
        elif (
            number < sure
            or _goes_on(lines[:count], line, is_set_off=is_set_off)
            or (_is_enclosed(lines, count, fence) and (line.key or not is_set_off))
        ):
            count, is_set_off = number + 1, False
        else:
            break
    return _unclosed(text, lines, count, exact)


def fields_before_body(lines: list[Line]) -> int:
    """A title and a line with a colon are valid YAML too, so a rule below them passes for the closer."""
    if not lines or lines[-1].content:
        return len(lines)
    for number in range(max(1, _surely_inside(lines)), len(lines) - 1):
        line, above = lines[number + 1], lines[:number]
        if lines[number].content or not above[-1].content or not line.content:
            continue
        is_code = line.indent >= 4 and not above[-1].indent and not _goes_on(above, line, is_set_off=True)
        keys = [key.name for each in lines[number:] if not each.indent and not each.is_comment and (key := each.key)]
        if not any(key.islower() for key in keys) and (is_code or _is_title(line, above)):
            return number
    return len(lines)


def _is_title(line: Line, above: list[Line]) -> bool:
    """A heading, not a comment: it is of a lower level, or names the skill, or has a title's capitals."""
    if not re.match(r"#+ ", line.text):
        return False
    names = (key.value for each in above if (key := each.key) and key.name == "name")
    name = set(re.findall(r"[a-z0-9]+", next(names, "").lower()))
    has_name = bool(name) and name <= set(re.findall(r"\w+", line.text.lower()))
    has_capitals = bool(re.fullmatch(r"#(?: (?!TODO|FIXME|NOTE)[A-Z][\w-]*)+", line.content))
    return line.text.startswith("##") or has_name or has_capitals


def _is_tight(lines: list[Line]) -> bool:
    """A rule in Markdown has a blank line above it, and text has gaps."""
    return all(line.content and not line.text.startswith(("## ", "```")) and not is_fence(line) for line in lines[1:])


def _is_enclosed(lines: list[Line], count: int, fence: int | None) -> bool:
    """Whether the lines run on from the last field to something like a closer, with no gap."""
    if fence is None or fence < count or lines[fence].content[0] in "`~":
        return False
    return _is_tight(lines[max(0, count - 1) : fence])


def _surely_inside(lines: list[Line]) -> int:
    """How many lines, up to the last familiar key that is new. Keys after a heading or a fence may be examples."""
    sure, seen, has_heading = 0, set(), False
    for number, line in enumerate(lines):
        key = line.key
        if line.text.startswith(("```", "~~~")) or (has_heading and line.content and not key and not line.indent):
            break
        has_heading = has_heading or (line.text.startswith("#") and number > 0 and not lines[number - 1].content)
        is_plain = key and not line.indent and (key.mark or key.name == "description" or " " not in key.value)
        if key and is_plain and key.name in FAMILIAR_KEYS and key.name not in seen:
            sure, has_heading = number + 1, False
            seen.add(key.name)
    return sure


def _last_value(lines: list[Line]) -> tuple[str, str]:
    keys = (line.key for line in reversed(lines) if not line.indent and not line.is_item)
    return next(((key.name, key.value) for key in keys if key), ("", ""))


def _goes_on(above: list[Line], line: Line, *, is_set_off: bool) -> bool:
    """Whether the line is a field or part of one, with no closing `---` to go by."""
    key = line.key
    if key and not line.indent:
        is_new = not any(other.name == key.name for each in above if (other := each.key)) if is_set_off else True
        if key.is_mistyped and not key.mark:
            return key.name in FAMILIAR_KEYS and is_new and not is_set_off
        if key.is_familiar and (key.name.islower() or not is_set_off):
            return is_new
        return bool(re.fullmatch(r"[a-z][\w.-]*", key.name)) and not is_set_off
    if line.indent and not is_set_off:
        return True
    value = _last_value(above)[1]
    if line.indent:
        return not value or bool(re.match(BLOCK_HEADER, value)) or bool(key and key.is_familiar)
    return line.is_item and not value and not is_set_off


def _unclosed(text: str, lines: list[Line], count: int, exact: int | None) -> tuple[int, int, Corrections]:
    end = line_ending(text)
    at = lines[count - 1].next if count else lines[0].start if lines else len(text)
    if count and (glued := re.search(r"(?<![ \t-])[ \t]*+---$", lines[count - 1].text)):
        last = lines[count - 1]
        lines[count - 1] = last._replace(text=last.text[: glued.start()])
        slip = Slip(SlipKind.BLOCK, last.span, "The closing `---` needs a line of its own", "Break the line")
        return count, at, [(slip, Replacement(Span(last.start + glued.start(), last.span.end), f"{end}---"))]
    if not count and exact is not None:
        return exact, lines[exact].next, []  # No field at all: there is nothing to go by.
    span = lines[count - 1].span if count else Span(text_start(text), text_start(text) + 3)
    doubt = BODY_STARTS if _may_go_on(lines, count, exact) else ""
    slip = Slip(SlipKind.BLOCK, span, UNCLOSED, "Close the frontmatter", doubt)
    line_break = "" if text[at - 1] == "\n" else end
    return count, at, [(slip, Replacement(Span(at, at), f"{line_break}---{end}"))]


def _may_go_on(lines: list[Line], count: int, exact: int | None) -> bool:
    """Whether what is taken for the start of the body could be more frontmatter."""
    below = lines[count:exact]
    first = next((line for line in below if line.content), None)
    if first is None:
        return False
    if first is below[0] and first.is_comment:
        return not _is_title(first, lines[:count])
    if first.is_comment:
        return exact is not None and all(line.is_comment or line.key or not line.content for line in below)
    if first.indent or ((key := first.key) and re.fullmatch(r"[a-z][\w.-]*", key.name)):
        return True
    if exact is not None and not any(line.is_comment for line in below):
        return first is below[0] or bool(below[-1].content)
    name, value = _last_value(lines[:count])
    is_awaited = bool(re.fullmatch(f"(?:{BLOCK_HEADER})?", value))
    return first is below[0] and name in PROSE_KEYS and (is_awaited or bool(first.key) or not first.text[0].isupper())
