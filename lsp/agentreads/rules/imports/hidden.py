"""Where the agent and the author disagree on whether a word is an import at all."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from agentreads.authoring.import_paths import importable
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Fix, Place, Severity
from agentreads.rules.imports.edits import out_of_emphasis
from agentreads.rules.imports.unresolved import not_loaded
from agentreads.rules.imports.verdicts import Attempt, Verdict
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.syntax.markdown.outline import PROSE, shifted
from agentreads.syntax.mentions import MarkdownContext, context_at, mention_at, outline_of, word_at
from agentreads.text.agreement import DOES, WHO, S
from agentreads.text.spans import BOM, Edit, Span, apply_edits, insertion, line_around, line_ending
from agentreads.text.wording import excerpt

_MAX_RESCAN = 1 << 18  # Each fix costs a scan of the file. This much text is scanned for one rule in one file.

NOT_RECOGNIZED = Rule(
    "import-not-recognized",
    Severity.WARNING,
    """A word names an existing file, but the agent sees no import in it.

    An import starts a line or follows white space, so `(@a.md)` and `**@a.md**` are plain text. So is one right after
    a byte order mark for Radian, one inside an HTML block for Claude Code, and a path that starts with a digit or `_`
    for Gemini CLI.

    Fix: spaces around the token, or `./` before its path (safe); take it out of an emphasis (unsafe: it is no
    longer bold).
    """,
)


@NOT_RECOGNIZED.on(Verdict.NOT_RECOGNIZED)
def _not_recognized(context: Context, attempt: Attempt) -> Iterator[Problem]:
    text, (start, end) = attempt.source.text, attempt.span
    before = text[max(0, start - 1) : start].lstrip(" \t\r\n")
    has_tail = word_at(text, start).end > end
    path = importable(attempt.intent.path)
    in_html = context_at(attempt.source, start) is MarkdownContext.HTML
    importing = context.agent.importing
    needs_dot = importing and path and not importing.scan(f"@{path}") and importing.scan(f"@./{path}")
    if needs_dot:
        path, why = f"./{path}", "a path needs a dot or a slash"
    elif before:
        why = f"it follows {'a byte order mark' if before == BOM else repr(excerpt(before))} with no space"
    elif path != attempt.intent.path:
        why = f"a path cannot start with {excerpt(attempt.intent.path[0])!r}"
    elif in_html:
        why = "it stands in a block of HTML, which runs to the next blank line"
    else:
        why = f"{excerpt(text[end])!r} follows it with no space" if has_tail else "it does not read this place as prose"
    sentences = (f"{WHO} see{S} no import in {attempt.shown}: {why}.", not_loaded(context, attempt.intent.target))
    edit = Edit(attempt.path, attempt.span, f"{' ' if before else ''}@{path}{' ' if has_tail else ''}")
    title = "Add the space" if path == attempt.intent.path else f"Write @{excerpt(path or '')}"
    if _can_rescan(attempt):
        helps = _reveals(context, attempt, edit)
    else:  # The word alone tells, unless a stray backtick or fence hides it as well. That has its own finding.
        helps = not in_html and bool(context.agent.importing and context.agent.importing.scan(f"x {edit.text}"))
    fixes = (Fix(title, True, (edit,)),) if path and helps and edit.text != attempt.span.of(text) else ()
    yield Problem(attempt.path, attempt.span, sentences, out_of_emphasis(attempt) or fixes)


def _can_rescan(attempt: Attempt) -> bool:
    return (attempt.rank + 1) * len(attempt.source.text) <= _MAX_RESCAN


def _reveals(context: Context, attempt: Attempt, edit: Edit) -> bool:
    """Whether the agent sees the token after the edit."""
    importing, text = context.agent.importing, attempt.source.text
    if importing is None or not _can_rescan(attempt):
        return False
    at = attempt.span.start + (edit.text.index("@") if "@" in edit.text else len(edit.text))
    return any(token.span.start == at for token in importing.scan(apply_edits(text, [edit])))


IN_CODE = Rule(
    "import-in-code",
    Severity.WARNING,
    """An unclosed fence or a stray backtick hides an import.

    Agents tell code from prose by different rules. Radian takes any line that starts with three backticks or tildes
    for the start or the end of a fence, so a nested fence turns the rest of the file inside out. Gemini CLI pairs
    each backtick with the next, however far away. An import in deliberate code is not reported.

    Fix: close the fence or the code span (unsafe: where it should end is a guess).
    """,
)


@IN_CODE.on(Verdict.IN_CODE)
def _in_code(context: Context, attempt: Attempt) -> Iterator[Problem]:
    source, at = attempt.source, attempt.span.start
    mention = mention_at(source.parsed(outline_of), at)
    opener = mention.opener or _stray_backtick_before(context.fs, source, at)
    edit = None
    if opener is None:
        why = f"there, {context.agent.importing.code_rule}" if context.agent.importing else ""
    elif mention.markdown_context is MarkdownContext.UNCLOSED_FENCE:
        why = f"the fence on line {source.lines.line_of(opener.start) + 1} is never closed"
        edit = _closing_fence(attempt, opener) if _can_rescan(attempt) else None
    else:
        why = f"a backtick on line {source.lines.line_of(opener.start) + 1} has no partner"
        edit = _closing_backtick(attempt, opener)
    sentences = (f"{WHO} take{S} {attempt.shown} for code: {why}.", not_loaded(context, attempt.intent.target))
    title = "Close the fence" if mention.markdown_context is MarkdownContext.UNCLOSED_FENCE else "Close the code span"
    fixes = (Fix(title, False, (edit,), stands_alone=True),) if edit and _reveals(context, attempt, edit) else ()
    related = (Place(attempt.path, opener, "The code starts here"),) if opener else ()
    yield Problem(attempt.path, attempt.span, sentences, fixes, related=related)


def _stray_backtick_before(fs: Snapshot, source: Source, at: int) -> Span | None:
    strays = _stray_backticks(fs, source)
    before = bisect_right(strays, at, key=lambda span: span.end)
    return strays[before - 1] if before else None


@cached
def _stray_backticks(fs: Snapshot, source: Source) -> list[Span]:
    outline = source.parsed(outline_of)
    blocks = [block for block in outline.blocks_with("`") if block.kind in PROSE]
    return [span for block in blocks for span in shifted(outline.inline(block).stray_backticks, block)]


def _closing_fence(attempt: Attempt, opener: Span) -> Edit:
    """At the first blank line in the fence, or else right before its line."""
    text = attempt.source.text
    line = line_around(text, attempt.span.start)
    blanks = list(re.compile(r"(?<=\n)(?:[ \t]*+\r?\n)++").finditer(text, opener.end, line.start))
    indentation = " " * (opener.start - line_around(text, opener.start).start)
    written = opener.of(text)
    mark = written[: len(written) - len(written.lstrip(written[0]))]
    return insertion(attempt.path, blanks[0].start() if blanks else line.start, indentation + mark + line_ending(text))


def _closing_backtick(attempt: Attempt, opener: Span) -> Edit | None:
    """Around the word that the backtick touches."""
    text = attempt.source.text
    following = text[opener.end : word_at(text, opener.end).end].rstrip(".,;:!?)")
    if following and opener.end + len(following) <= attempt.span.start:
        return insertion(attempt.path, opener.end + len(following), opener.of(text))
    preceding = re.search(r"[^\s`]+\Z", text[max(0, opener.start - 200) : opener.start])
    return insertion(attempt.path, opener.start - len(preceding[0]), opener.of(text)) if preceding else None


UNINTENDED = Rule(
    "import-unintended",
    Severity.INFO,
    """The agent imports a file that is named in a comment or in code.

    Radian and Gemini CLI do not know HTML comments, so `<!-- @old.md -->` still pulls the file in. Gemini CLI does
    not know `~~~` fences, and Claude Code looks inside the code spans of a tight list. Take the `@` away, or put a
    backtick right before it.
    """,
)


@UNINTENDED.on(Verdict.UNINTENDED)
def _unintended(context: Context, attempt: Attempt) -> Iterator[Problem]:
    place = "a comment" if context_at(attempt.source, attempt.span.start) is MarkdownContext.COMMENT else "code"
    sentences = (
        f"{attempt.shown} stands in {place}, but {WHO} {DOES} import the file.",
        "Take the @ away to keep it out.",
    )
    yield Problem(attempt.path, attempt.span, sentences)
