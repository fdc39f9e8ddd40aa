"""Comments that suppress findings.

`<!-- agentreads-ignore CODE -->` covers its own line, and if it stands alone, the next line that is neither
blank nor such a comment. In frontmatter and TOML it is written `# agentreads-ignore CODE`. `agentreads-ignore-file`
covers the file, unless it stands in code: there it is an example.
"""

from __future__ import annotations

import re

from agentreads.files.source import Source
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.syntax.mentions import Setting, mention_at, outline_of
from agentreads.text.lines import LineIndex
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span, first_line, line_around, line_ending

MARK = "agentreads-ignore"
_COMMENT = rf"(?<!`)(?:<!--|#)[ \t]*+{MARK}(-file)?(?![\w-])[:\[]?((?:[ \t,]*+[a-z0-9]++(?:-[a-z0-9]++)++)*+)"
_NOT_BLANK = regex(r"[^\s>]")
_WHOLE_FILE = -1
_ANY_CODE = "*"


def is_suppressed(source: Source, code: str, span: Span) -> bool:
    if MARK not in source.text:
        return False
    covered = source.parsed(_covered)
    lines = {_WHOLE_FILE, source.lines.line_of(span.start)}
    if field := source.parsed(Frontmatter).field_at(span.start):
        lines.add(source.lines.line_of(field.key_span.start))
    return any((line, name) in covered for line in lines for name in (code, _ANY_CODE))


def _covered(text: str) -> set[tuple[int, str]]:
    index, outline = LineIndex(text), outline_of(text)
    comments = [(index.line_of(found.start()), found) for found in re.finditer(_COMMENT, text)]
    firsts = dict(reversed(comments))
    alone = {line for line, found in firsts.items() if not text[index.starts[line] : found.start()].strip(" \t>")}
    next_line: dict[int, int] = {}
    covered = set()
    for line, found in reversed(comments):
        if line in alone:
            following = _NOT_BLANK.search(text, index.line_span(line).end)  # Formatters put a blank line between.
            below = index.line_of(following.start()) if following else line
            next_line[line] = next_line.get(below, below)
        if found[1] and mention_at(outline, found.start()).setting is Setting.CODE:
            continue
        lines = (_WHOLE_FILE,) if found[1] else (line, next_line.get(line, line))
        covered |= {(line, code) for line in lines for code in found[2].replace(",", " ").split() or [_ANY_CODE]}
    return covered


def suppression(source: Source, code: str, span: Span) -> Edit | None:
    """The edit that adds such a comment. None for a file that has no comments, or that an edit would spoil."""
    text, end = source.text, line_ending(source.text)
    if source.path.endswith(".json") or source.is_partial or not source.is_utf8 or source.is_utf16:
        return None
    line = line_around(text, span.start)
    frontmatter = source.parsed(Frontmatter)
    field = frontmatter.field_at(span.start) if frontmatter.placement is Placement.TOP else None
    if field or source.path.endswith(".toml"):
        at = field.key_span.start if field else line.start
        return Edit(source.path, Span(at, at), f"# {MARK} {code}{end}")
    # Nothing may come before frontmatter, and a finding about the whole file has no line of its own.
    is_about_file = span == first_line(text) and not code.startswith("import-")
    if span.start < frontmatter.span.end or is_about_file:
        gap = end if text.endswith("\n") else end * 2
        return Edit(source.path, Span(len(text), len(text)), f"{gap}<!-- {MARK}-file {code} -->{end}")
    written = line.of(text)
    margin = written[: len(written) - len(written.lstrip(" \t>"))]
    return Edit(source.path, Span(line.start, line.start), f"{margin}<!-- {MARK} {code} -->{end}")
