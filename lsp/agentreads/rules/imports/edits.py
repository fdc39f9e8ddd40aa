"""The edits that several import rules offer."""

from __future__ import annotations

from agentreads.files.paths import relative
from agentreads.model.finding import Fix
from agentreads.rules.imports.verdicts import Attempt
from agentreads.syntax.mentions import Setting, mention_at, outline_of, word_at
from agentreads.text.spans import Edit, Span
from agentreads.text.wording import excerpt


def spelling(target: str, base: str) -> str | None:
    """A path from `base` that every agent with imports takes for one. None if there is none."""
    return importable(relative(target, base))


def importable(path: str) -> str | None:
    if len(path.split()) != 1 or "#" in path or "`" in path:
        return None
    return path if path[0] == "." or (path[0].isascii() and path[0].isalpha()) else f"./{path}"


def respell(attempt: Attempt, path: str, *, is_certain: bool) -> Fix:
    """Name another file, and part it from any text that clings to the token."""
    span = attempt.intent.span
    gap = " " if word_at(attempt.source.text, span.start).end > span.end else ""
    return Fix(f"Import {excerpt(path)}", is_certain, (Edit(attempt.path, span, f"@{path}{gap}"),))


def backticks(attempt: Attempt, *, is_certain: bool) -> tuple[Fix, ...]:
    """Nothing where backticks would alter code, or pair up with a stray one."""
    text, span = attempt.source.text, attempt.intent.span
    setting = mention_at(attempt.source.parsed(outline_of), span.start).setting
    if setting not in (Setting.PROSE, Setting.HTML, Setting.COMMENT) or attempt.source.parsed(_has_stray_backtick):
        return ()
    if "`" in text[span.start : span.end + 1] or span.end == span.start + 1:
        return ()
    edit = Edit(attempt.path, span, f"`{span.of(text)}`")
    return (Fix(f"Put {attempt.shown} in backticks", is_certain, (edit,)),)


def _has_stray_backtick(text: str) -> bool:
    return text.replace("```", "").count("`") % 2 == 1


def insertion(path: str, offset: int, text: str) -> Edit:
    return Edit(path, Span(offset, offset), text)
