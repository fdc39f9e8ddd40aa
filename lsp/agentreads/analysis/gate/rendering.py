"""The Markdown renders as it did, apart from spaces, code spans, comments and paths."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import EditedFile, Trial
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.markdown.blocks import Block, BlockKind
from agentreads.syntax.markdown.outline import PROSE
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span, apply_edits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKUP = regex(r"[*~\\<>\[\]|\r\n]|(?<![^\W_])_|_(?![^\W_])")
_LINE_END = regex(r"[\r\n]")
_FOR_A_CALL = r'\\(?=\$\d)|@"?\$\{\w+\}[\w./-]+'  # The agent removes the backslash, and fills in the path.
_MAX_RENDERED = 1 << 17
_AROUND = 1 << 12
_LOOKS_ALIKE = ("text", "code_inline", "softbreak")


def changed_rendering(trial: Trial) -> Iterator[Harm]:
    if any(fix.creates for fix in trial.fixes):
        return  # The text goes to another file.
    for file in trial.edited:
        if is_prose(file.before.path) and any(_shape(old) != _shape(new) for old, new in _passages(file)):
            yield Harm(HarmKind.RENDERING, "change how the text renders")


def _passages(file: EditedFile) -> Iterator[tuple[str, str]]:
    """What each edit may affect, before and after. The parser is slow to import, and most edits touch no markup."""
    text, outline = file.before.text, file.before.parsed(outline_of)
    body = max(source.parsed(Frontmatter).span.end for source in (file.before, file.after))
    for edit in (edit for edit in file.edits if edit.span.start >= body):
        (start, end), block = edit.span, outline.block_at(edit.span.start)
        if block and _keeps_code(text, block, edit):
            continue
        is_inline = block and block.kind in PROSE and end <= block.end and "\n" not in edit.text
        before, after = text[max(0, start - 1) : start].strip("\r\n"), text[end : end + 1].strip("\r\n")
        if is_inline and not any(_MARKUP.search(before + own + after) for own in (edit.text, text[start:end])):
            continue
        first, last = (block.start, block.end) if block and is_inline else (outline.start, len(text))
        if last - first > _MAX_RENDERED:
            first, last = max(first, start - _AROUND), end + _AROUND
        old = text[first:last]
        yield old, apply_edits(old, [Edit(edit.path, Span(start - first, end - first), edit.text)])


def _keeps_code(text: str, block: Block, edit: Edit) -> bool:
    """Whether the edit stays in one line of a fence, which it cannot make the last, and the code shows as it did."""
    start, end = edit.span
    if block.kind is not BlockKind.FENCE or end > block.end or _LINE_END.search(edit.text + text[start:end]):
        return False
    line = max(text.rfind(mark, block.start, start) for mark in "\r\n")
    if line < 0 or not text[line + 1 : start].strip(" \t>`~") or block.end - block.start > _AROUND:
        return False
    before, after = text[block.start : start], text[end : block.end]
    return _bare(before + text[start:end] + after) == _bare(before + edit.text + after)


def _bare(code: str, is_html: bool = False) -> str:
    comments = r"(?s)<!--.*?-->|" if is_html else ""  # In code they show.
    return re.sub(rf"{comments}@[\w./-]+|{_FOR_A_CALL}|\s+|(?<==)\"[^\"]*\"", "", code)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(["table", "strikethrough"])


def _shape(text: str) -> list[str]:
    shape: list[str] = []
    for block in _parser().parse(text):
        for token in block.children or [block] if block.type != "inline" or block.children else ():
            if token.type.startswith("html_") or token.type in ("fence", "code_block"):
                shape += filter(None, [_bare(token.content, token.type.startswith("html_"))])
            elif token.type not in _LOOKS_ALIKE:
                shape.append(token.type + token.tag)
    return shape
