"""Inline shell: where Claude Code would run a command. Nothing is run here."""

from __future__ import annotations

import re

from agentreads.agents.claude.frontmatter import bounds
from agentreads.model.call import Slot, SlotKind
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_BLOCK = regex(r"(?s)```!(.*?)(```|\Z)")
_CODE_SPAN = regex(r"`[^`\n]+`")
_OPENING = rf"!(?<![^{JS_SPACE}]!)`"
_INLINE = regex(rf"{_OPENING}([^`]+)`")


def commands(text: str) -> tuple[Slot, ...]:
    start = bounds(text)[1]
    slots = commands_in(text[start:])
    return tuple([slot._replace(span=Span(slot.span.start + start, slot.span.end + start)) for slot in slots])


def commands_in(body: str) -> tuple[Slot, ...]:
    matches = [found for found in _BLOCK.finditer(body) if found[2]]
    # Both tests only save time: the first spares most checks a compilation, the second spares a body its masking.
    matches += _INLINE.finditer(_without_code_spans(body)) if "!`" in body and re.search(_OPENING, body) else ()
    slots = (Slot(SlotKind.COMMAND, Span(*found.span()), found[1].strip(JS_SPACE)) for found in matches)
    return tuple(sorted((slot for slot in slots if slot.value), key=lambda slot: slot.span))


def _without_code_spans(body: str) -> str:
    return _CODE_SPAN.sub(
        lambda span: span[0] if body.endswith(("!", "`"), 0, span.start()) else f"`{' ' * (len(span[0]) - 2)}`", body
    )
