"""Where the frontmatter was meant to start, and which lines it has."""

from __future__ import annotations

import re

from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.syntax.intent.closing import (
    BODY_STARTS,
    UNCLOSED,
    Corrections,
    close,
    fields_before_body,
    is_fence,
    is_plain_fence,
)
from agentreads.syntax.intent.lines import MAX_LINES, Line, lines_of
from agentreads.syntax.slips import Replacement, Slip, SlipKind
from agentreads.text.spans import Span, line_ending, text_start


class FrontmatterBlock(NamedTuple):
    lines: list[Line]  # Between the two `---`.
    body: str
    slips: tuple[Slip, ...]
    changes: tuple[Replacement, ...]
    stays: bool = True  # One that must move is corrected once it has.


def find_block(written: Frontmatter, *, is_valid: bool) -> FrontmatterBlock | None:
    text, top = written.text, text_start(written.text)
    if is_valid:
        inner = lines_of(text[: written.inner.end], written.inner.start)
        if len(inner) == MAX_LINES:
            return None
        count = fields_before_body(inner)
        if count < len(inner):
            span, at = inner[count - 1].span, inner[count - 1].next
            slip = Slip(SlipKind.BLOCK, span, UNCLOSED, "Close the frontmatter", BODY_STARTS)
            closer = Replacement(Span(at, at), f"---{line_ending(text)}")
            return FrontmatterBlock(inner[:count], text[at:], (slip,), (closer,))
        if not any(line.content == "..." for line in inner):
            return FrontmatterBlock(inner, text[written.span.end :], (), ())
    lines = lines_of(text, top)
    opened = _open(text, lines)
    if opened is None:
        return _late(written) if written.placement is Placement.LATE else None
    rest, opening = opened
    count, body_start, closing = close(text, rest)
    if count >= MAX_LINES - 1:
        return None
    corrections = [*opening, *closing]
    slips, changes = tuple(slip for slip, _ in corrections), tuple(new for _, new in corrections)
    return FrontmatterBlock(rest[:count], text[body_start:], slips, changes)


def _starts_fields(lines: list[Line]) -> bool:
    """Whether fields come first, with a name, a description or a rule's `paths` among them."""
    for number, line in enumerate(line for line in lines[:60] if line.content and not line.is_comment):
        key = line.key
        if key and key.name.lower() in ("name", "description") and (key.mark or key.name.islower()):
            return True
        if key and key.name == "paths" and key.mark:
            return True
        if is_fence(line) or not (key or (number and (line.indent or line.is_item))):
            break
    return False


def _open(text: str, lines: list[Line]) -> tuple[list[Line], Corrections] | None:
    """The lines after the opener."""
    at = next((number for number, line in enumerate(lines) if line.content), None)
    if at is None:
        return None
    first, rest, top, end = lines[at], lines[at + 1 :], lines[0].start, line_ending(text)
    if (
        rest
        and is_plain_fence(first)
        and is_plain_fence(rest[0])
        and _starts_fields(rest[1:])
        and any(map(is_plain_fence, rest[1:]))
    ):
        slip = Slip(SlipKind.BLOCK, rest[0].span, "The opening `---` is there twice", "Remove one `---`")
        return rest[1:], [(slip, Replacement(Span(top, rest[0].start), ""))]
    if is_plain_fence(first) and not at:
        return rest, []
    if is_fence(first) and _starts_fields(rest):
        slip = Slip(SlipKind.BLOCK, first.span, "The frontmatter must open with a plain `---`", "Write `---`")
        if is_plain_fence(first):
            problem = "The frontmatter does not start on the first line"
            slip = slip._replace(problem=problem, remedy="Remove the blank lines before it")
        elif first.content[0] in "`~":
            slip = slip._replace(doubt="the code block is taken for frontmatter")
        return rest, [(slip, Replacement(Span(top, first.span.end), "---"))]
    if glued := re.match(r"\s*+-{3,}+[ \t]*+(?=\S)", first.text):
        rest = [Line(first.start + glued.end(), first.text[glued.end() :], first.next), *rest]
        slip = Slip(SlipKind.BLOCK, first.span, "The opening `---` needs a line of its own", "Break the line")
        return (rest, [(slip, Replacement(Span(top, rest[0].start), f"---{end}"))]) if _starts_fields(rest) else None
    if not _starts_fields(lines):
        return None
    is_closed = any(is_fence(line) for line in lines[at : close(text, lines[at:])[0] + at + 1])
    keys = {key.name for line in lines[at : at + 20] if (key := line.key)}
    if first.is_comment and not is_closed:
        return None
    doubt = "" if is_closed or keys >= {"name", "description"} else "the first lines are taken for frontmatter"
    doubt = "the `#` line is taken for a comment" if first.is_comment else doubt
    slip = Slip(SlipKind.BLOCK, first.span, "The frontmatter has no opening `---`", "Open the frontmatter", doubt)
    return lines[at:], [(slip, Replacement(Span(top, first.start), f"---{end}"))]


def _late(written: Frontmatter) -> FrontmatterBlock:
    text, span = written.text, written.span
    before = Span(text_start(text), span.start)
    problem, remedy = "The frontmatter does not start on the first line", "Move the frontmatter to the top"
    slip = Slip(SlipKind.BLOCK, Span(span.start, span.start + 3), problem, remedy, "the text above it becomes body")
    if not before.of(text).strip():
        slip = slip._replace(remedy="Remove the blank lines before it", doubt="")
    above, end = "" if not slip.doubt else before.of(text), span.end
    if re.fullmatch(r"\s*```\w*\s*", above) and (closer := re.compile(r"```[ \t]*(?:\r?\n|\Z)").match(text, end)):
        slip = slip._replace(remedy="Remove the code fence", doubt="the code block is taken for frontmatter")
        above, end = "", closer.end()
    moved = Replacement(Span(before.start, end), span.of(text).rstrip("\r\n") + line_ending(text) + above)
    inner = lines_of(text[: written.inner.end], written.inner.start)
    return FrontmatterBlock(inner, above + text[end:], (slip,), (moved,), stays=False)
