"""Where the frontmatter was meant to start and end."""

from __future__ import annotations

import re
from typing import NamedTuple

from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.syntax.frontmatter_values import BLOCK_HEADER, PROSE_KEYS
from agentreads.syntax.intent.lines import FAMILIAR_KEYS, MAX_LINES, Line, lines_of
from agentreads.syntax.slips import Change, Kind, Slip
from agentreads.text.spans import Span, line_ending, text_start

_FENCE = r"[-–—−]{2,}+(?:yaml)?|[–—]|(?:- ){2,}-|\+{3}|={3,}|_{3,}|\*{3}|\.{3}|(?:```|~~~)(?:ya?ml)?|-"
_BODY_STARTS = "what follows is taken for the body"


class Block(NamedTuple):
    lines: list[Line]  # Between the two `---`.
    body: str
    slips: tuple[Slip, ...]
    changes: tuple[Change, ...]
    stays: bool = True  # One that must move is mended once it has.


def find_block(written: Frontmatter, *, is_valid: bool) -> Block | None:
    text, top = written.text, text_start(written.text)
    if is_valid:
        inner = lines_of(text[: written.inner.end], written.inner.start)
        if len(inner) < MAX_LINES and not any(line.content == "..." for line in inner):
            return Block(inner, text[written.span.end :], (), ())
    lines = lines_of(text, top)
    opened = _open(text, lines)
    if opened is None:
        return _late(written) if written.placement is Placement.LATE else None
    rest, opening = opened
    count, body_start, closing = _close(text, rest)
    if count >= MAX_LINES - 1:
        return None
    mends = [*opening, *closing]
    return Block(rest[:count], text[body_start:], tuple(slip for slip, _ in mends), tuple(new for _, new in mends))


_Mends = list[tuple[Slip, Change]]


def _is_exact(line: Line) -> bool:
    return line.text.rstrip(" \t") == "---"


def _is_fence(line: Line) -> bool:
    return bool(re.fullmatch(_FENCE, line.content)) and not (line.indent and line.content == "-")


def _starts_fields(lines: list[Line]) -> bool:
    """Whether fields come first, with a name or a description among them."""
    for number, line in enumerate(line for line in lines[:60] if line.content and not line.is_comment):
        key = line.key
        if key and key.name.lower() in ("name", "description") and (key.mark or key.name.islower()):
            return True
        if _is_fence(line) or not (key or (number and (line.indent or line.is_item))):
            break
    return False


def _open(text: str, lines: list[Line]) -> tuple[list[Line], _Mends] | None:
    """The lines after the opener."""
    at = next((number for number, line in enumerate(lines) if line.content), None)
    if at is None:
        return None
    first, rest, top, end = lines[at], lines[at + 1 :], lines[0].start, line_ending(text)
    if rest and _is_exact(first) and _is_exact(rest[0]) and _starts_fields(rest[1:]) and any(map(_is_exact, rest[1:])):
        slip = Slip(Kind.BLOCK, rest[0].span, "The opening `---` is there twice", "Remove one `---`")
        return rest[1:], [(slip, Change(Span(top, rest[0].start), ""))]
    if _is_exact(first) and not at:
        return rest, []
    if _is_fence(first) and _starts_fields(rest):
        slip = Slip(Kind.BLOCK, first.span, "The frontmatter must open with a plain `---`", "Write `---`")
        if _is_exact(first):
            problem = "The frontmatter does not start on the first line"
            slip = slip._replace(problem=problem, remedy="Remove the blank lines before it")
        elif first.content[0] in "`~":
            slip = slip._replace(doubt="the code block is taken for frontmatter")
        return rest, [(slip, Change(Span(top, first.span.end), "---"))]
    if glued := re.match(r"\s*+-{3,}+[ \t]*+(?=\S)", first.text):
        rest = [Line(first.start + glued.end(), first.text[glued.end() :], first.next), *rest]
        slip = Slip(Kind.BLOCK, first.span, "The opening `---` needs a line of its own", "Break the line")
        return (rest, [(slip, Change(Span(top, rest[0].start), f"---{end}"))]) if _starts_fields(rest) else None
    if not _starts_fields(lines):
        return None
    is_closed = any(_is_fence(line) for line in lines[at : _close(text, lines[at:])[0] + at + 1])
    keys = {key.name for line in lines[at : at + 20] if (key := line.key)}
    if first.is_comment and not is_closed:
        return None
    doubt = "" if is_closed or keys >= {"name", "description"} else "the first lines are taken for frontmatter"
    doubt = "the `#` line is taken for a comment" if first.is_comment else doubt
    slip = Slip(Kind.BLOCK, first.span, "The frontmatter has no opening `---`", "Open the frontmatter", doubt)
    return lines[at:], [(slip, Change(Span(top, first.start), f"---{end}"))]


def _late(written: Frontmatter) -> Block:
    text, span = written.text, written.span
    before = Span(text_start(text), span.start)
    problem, remedy = "The frontmatter does not start on the first line", "Move the frontmatter to the top"
    slip = Slip(Kind.BLOCK, Span(span.start, span.start + 3), problem, remedy, "the text above it becomes body")
    if not before.of(text).strip():
        slip = slip._replace(remedy="Remove the blank lines before it", doubt="")
    above = "" if not slip.doubt else before.of(text)
    moved = Change(Span(before.start, span.end), span.of(text).rstrip("\r\n") + line_ending(text) + above)
    inner = lines_of(text[: written.inner.end], written.inner.start)
    return Block(inner, above + text[span.end :], (slip,), (moved,), stays=False)


def _close(text: str, lines: list[Line]) -> tuple[int, int, _Mends]:
    """How many of the lines are frontmatter, and where the body starts."""
    end = line_ending(text)
    exact = next((number for number, line in enumerate(lines) if _is_exact(line)), None)
    fence = next((number for number, line in enumerate(lines) if not line.indent and _is_fence(line)), None)
    sure = _surely_inside(lines[:exact]) if exact is not None else 0
    count, is_set_off = 0, False  # Through the last line of a field; whether a gap has come since.
    for number, line in enumerate(lines):
        if number == exact:
            return number, line.next, []
        is_last_chance = number >= sure and not (line.indent and exact is not None and _is_tight(lines[number:exact]))
        if is_last_chance and _is_fence(line) and not (is_set_off and line.content[0] in "`~"):
            slip = Slip(Kind.BLOCK, line.span, "The frontmatter must close with a plain `---`", "Write `---`")
            return number, line.next, [(slip, Change(line.span, "---"))]
        if number >= sure and (glued := re.match(r"-{3,}+[ \t]*+", line.text)):
            slip = Slip(Kind.BLOCK, line.span, "The closing `---` needs a line of its own", "Break the line")
            body_start = line.start + glued.end()
            return number, body_start, [(slip, Change(Span(line.start, body_start), f"---{end}"))]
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


def _is_tight(lines: list[Line]) -> bool:
    """A rule in Markdown has a blank line above it, and text has gaps."""
    return all(line.content and not line.text.startswith(("## ", "```")) and not _is_fence(line) for line in lines[1:])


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


def _unclosed(text: str, lines: list[Line], count: int, exact: int | None) -> tuple[int, int, _Mends]:
    end = line_ending(text)
    at = lines[count - 1].next if count else lines[0].start if lines else len(text)
    if count and (glued := re.search(r"[ \t]*+(?<!-)---$", lines[count - 1].text)):
        last = lines[count - 1]
        lines[count - 1] = last._replace(text=last.text[: glued.start()])
        slip = Slip(Kind.BLOCK, last.span, "The closing `---` needs a line of its own", "Break the line")
        return count, at, [(slip, Change(Span(last.start + glued.start(), last.span.end), f"{end}---"))]
    if not count and exact is not None:
        return exact, lines[exact].next, []  # No field at all: there is nothing to go by.
    span = lines[count - 1].span if count else Span(text_start(text), text_start(text) + 3)
    doubt = _BODY_STARTS if _may_go_on(lines, count, exact) else ""
    slip = Slip(Kind.BLOCK, span, "The frontmatter is never closed with `---`", "Close the frontmatter", doubt)
    return count, at, [(slip, Change(Span(at, at), f"{'' if text[at - 1] == chr(10) else end}---{end}"))]


def _may_go_on(lines: list[Line], count: int, exact: int | None) -> bool:
    """Whether what is taken for the start of the body could be more frontmatter."""
    below = lines[count:exact]
    first = next((line for line in below if line.content), None)
    if first is None:
        return False
    if first is below[0] and first.is_comment:  # A title, if it names the skill.
        names = (key.value for line in lines[:count] if (key := line.key) and key.name == "name")
        words = set(re.findall(r"[a-z0-9]+", next(names, "").lower()))
        return not first.text.startswith("##") and not (words and words <= set(re.findall(r"\w+", first.text.lower())))
    if first.is_comment:
        return exact is not None and all(line.is_comment or line.key or not line.content for line in below)
    if first.indent or ((key := first.key) and re.fullmatch(r"[a-z][\w.-]*", key.name)):
        return True
    if exact is not None and not any(line.is_comment for line in below):
        return first is below[0] or bool(below[-1].content)
    name, value = _last_value(lines[:count])
    is_awaited = bool(re.fullmatch(f"(?:{BLOCK_HEADER})?", value))
    return first is below[0] and name in PROSE_KEYS and (is_awaited or bool(first.key) or not first.text[0].isupper())
