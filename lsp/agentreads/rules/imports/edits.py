"""The edits that several import rules offer."""

from __future__ import annotations

import re

from agentreads.authoring.import_paths import importable
from agentreads.model.finding import Fix
from agentreads.rules.imports.verdicts import Attempt
from agentreads.syntax.mentions import MarkdownContext, context_at, word_at
from agentreads.text.spans import Edit, Span, line_around
from agentreads.text.wording import excerpt

_REACH = 500
_NOT_CODE = (MarkdownContext.PROSE, MarkdownContext.HTML, MarkdownContext.COMMENT)


def respell(attempt: Attempt, path: str, *, is_certain: bool) -> Fix:
    """Name another file, and put a space before any text that is attached to the token."""
    span = attempt.intent.span
    gap = " " if word_at(attempt.source.text, span.start).end > span.end else ""
    return Fix(f"Import {excerpt(path)}", is_certain, (Edit(attempt.path, span, f"@{path}{gap}"),))


def out_of_emphasis(attempt: Attempt) -> tuple[Fix, ...]:
    """For a token at the edge of an emphasis: a space beside the mark would turn it into a plain asterisk."""
    text, (start, end) = attempt.source.text, attempt.intent.span
    line = line_around(text, start)
    before, after = text[max(line.start, start - _REACH) : start], text[end : min(line.end, end + _REACH)]
    opener = re.search(r"(?<![\w*~])(\*{1,3}|_{1,3}|~~)\Z", before)
    closer = re.match(r"([.,;:!?]*)(\*{1,3}|_{1,3}|~~)(?![\w*~])", after)
    path = importable(attempt.intent.path)
    token = f"@{path}"
    if opener and closer and opener[1] == closer[2]:
        span, new = Span(start - len(opener[1]), end + closer.end()), f"{token} {closer[1]}".rstrip()
    elif opener and not closer and (gap := re.match(r"([.,;:!?]*) +(?=\S)", after)) and opener[1] in after:
        span, new = Span(start - len(opener[1]), end + gap.end()), f"{token} {gap[1]}".rstrip() + f" {opener[1]}"
    elif closer and not opener and (gap := re.search(r"(?<=\S) +\Z", before)) and closer[2] in before:
        span, new = Span(start - len(gap[0]), end + closer.end()), f"{closer[2]} {token} {closer[1]}".rstrip()
    else:
        return ()
    lead = " " if new[0] == "@" and text[max(0, span.start - 1) : span.start].strip() else ""
    trail = " " if new.endswith(token) and text[span.end : span.end + 1].strip() else ""
    edit = Edit(attempt.path, span, lead + new + trail)
    return (Fix(f"Take {attempt.shown} out of the emphasis", False, (edit,)),) if path else ()


def backticks(attempt: Attempt, *, is_certain: bool) -> tuple[Fix, ...]:
    """Nothing where backticks would alter code, or pair up with a stray one."""
    text, span = attempt.source.text, attempt.intent.span
    if context_at(attempt.source, span.start) not in _NOT_CODE or attempt.source.parsed(_has_stray_backtick):
        return ()
    if "`" in text[span.start : span.end + 1] or span.end == span.start + 1:
        return ()
    edit = Edit(attempt.path, span, f"`{span.of(text)}`")
    return (Fix(f"Put {attempt.shown} in backticks", is_certain, (edit,)),)


def _has_stray_backtick(text: str) -> bool:
    return text.replace("```", "").count("`") % 2 == 1
