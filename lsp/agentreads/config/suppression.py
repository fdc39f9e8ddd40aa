"""Comments that suppress findings.

`<!-- agentreads-ignore CODE -->` covers its own line, and if it stands alone, the next line that is neither
blank nor such a comment, or the whole block of code that starts there. In frontmatter and TOML it is written
`# agentreads-ignore CODE`, and in JSON that allows comments with `//`.
`agentreads-ignore-file` covers the file, unless it stands in code: there it is an example.
"""

from __future__ import annotations

from agentreads.files.source import Source
from agentreads.model.finding import SUPPRESSION_MARK
from agentreads.rules.suppressions import comments
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.mentions import MarkdownContext, mention_at, outline_of
from agentreads.text.lines import LineIndex
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_NOT_BLANK = regex(r"[^\s>]")
_WHOLE_FILE = -1
_ANY_CODE = "*"


def is_suppressed(source: Source, code: str, span: Span) -> bool:
    if not (covered := source.parsed(_covered)):
        return False
    lines = {_WHOLE_FILE, source.lines.line_of(span.start)}
    if field := source.parsed(Frontmatter).field_at(span.start):
        lines.add(source.lines.line_of(field.key_span.start))
    block = source.parsed(outline_of).block_at(span.start)
    if block and block.kind in (BlockKind.FENCE, BlockKind.INDENTED):
        lines.add(source.lines.line_of(block.start))
    return any((line, name) in covered for line in lines for name in (code, _ANY_CODE))


def _covered(text: str) -> set[tuple[int, str]]:
    if SUPPRESSION_MARK not in text:
        return set()
    index, outline = LineIndex(text), outline_of(text)
    found = [(index.line_of(comment.start), comment) for comment in comments(text)]
    firsts = dict(reversed(found))
    alone = {line for line, first in firsts.items() if not text[index.starts[line] : first.start].strip(" \t>")}
    next_line: dict[int, int] = {}
    covered = set()
    for line, comment in reversed(found):
        if line in alone:
            following = _NOT_BLANK.search(text, index.line_span(line).end)  # Formatters put a blank line between.
            below = index.line_of(following.start()) if following else line
            next_line[line] = next_line.get(below, below)
        if comment.is_for_file and mention_at(outline, comment.start).markdown_context is MarkdownContext.CODE:
            continue
        lines = (_WHOLE_FILE,) if comment.is_for_file else (line, next_line.get(line, line))
        codes = [name.of(text) for name in comment.names] or [_ANY_CODE]
        covered |= {(line, code) for line in lines for code in codes}
    return covered
