"""Every `@word` in a Markdown text, and the Markdown around it, whether or not an agent takes it up."""

from __future__ import annotations

from agentreads.files.source import Source
from agentreads.records import Enum, NamedTuple
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.markdown.blocks import Block, BlockKind
from agentreads.syntax.markdown.outline import PROSE, Outline, span_at
from agentreads.text.regex import regex
from agentreads.text.spans import Span, text_start

MAX_TOKEN = 1024  # No path is longer.
# After a letter or a digit it is an address or a version; after a backslash the author has opted out.
_AT = regex(r"@(?<![A-Za-z0-9\\@/]@)(?=[^\s@])")
_NO_MARKUP_YET = regex(r"(?:[A-Za-z#@][^`<\r\n]{0,200}+[\r\n]++){0,5}+(?=[A-Za-z#@])[^`<\r\n]{1,200}+")
_WORD = regex(r"\S*")


class MarkdownContext(Enum):
    PROSE = "prose"
    CODE = "code"  # A code span or a closed fence.
    INDENTED = "indented"
    COMMENT = "comment"
    HTML = "html"
    FRONTMATTER = "frontmatter"
    UNCLOSED_FENCE = "unclosed fence"
    STRAY_BACKTICK = "stray backtick"  # In a code span that a forgotten backtick made.


class Mention(NamedTuple):
    span: Span  # From the `@` to the next white space.
    markdown_context: MarkdownContext
    opener: Span | None = None  # The fence or backtick that was not closed.


def outline_of(text: str) -> Outline:
    """The Markdown after the frontmatter."""
    frontmatter = Frontmatter(text)
    return Outline(text, frontmatter.body_start if frontmatter.fields else text_start(text))


def mention_offsets(text: str) -> list[int]:
    return [found.start() for found in _AT.finditer(text)]


def word_at(text: str, offset: int) -> Span:
    found = _WORD.match(text, offset, offset + MAX_TOKEN)
    return Span(offset, found.end() if found else offset)


def mention_at(outline: Outline, offset: int) -> Mention:
    span = word_at(outline.text, offset)
    if _NO_MARKUP_YET.fullmatch(outline.text, outline.chunk_at(offset).start, offset + 1):
        return Mention(span, MarkdownContext.PROSE)
    block = outline.block_at(offset)
    if block is None:
        return Mention(span, MarkdownContext.FRONTMATTER if offset < outline.start else MarkdownContext.PROSE)
    if block.kind in PROSE:
        return _in_prose(outline, block, span)
    if block.kind is BlockKind.FENCE and not block.is_closed:
        return Mention(span, MarkdownContext.UNCLOSED_FENCE, word_at(outline.text, block.start))
    if block.kind is BlockKind.HTML:
        if span_at(outline.comments(block), offset):
            return Mention(span, MarkdownContext.COMMENT)
        is_verbatim = outline.text.startswith(("<pre", "<script", "<style"), block.start)
        return Mention(span, MarkdownContext.CODE if is_verbatim else MarkdownContext.HTML)
    return Mention(span, MarkdownContext.INDENTED if block.kind is BlockKind.INDENTED else MarkdownContext.CODE)


def context_at(source: Source, offset: int) -> MarkdownContext:
    return mention_at(source.parsed(outline_of), offset).markdown_context


def _in_prose(outline: Outline, block: Block, span: Span) -> Mention:
    text = outline.text
    if text.find("`", block.start, span.start) < 0 and text.find("<!--", block.start, span.start) < 0:
        return Mention(span, MarkdownContext.PROSE)
    inline = outline.inline(block)
    if span_at(inline.comments, span.start - block.start):
        return Mention(span, MarkdownContext.COMMENT)
    code = span_at(inline.code, span.start - block.start)
    if code is None:
        return Mention(span, MarkdownContext.PROSE)
    start, end = code.start + block.start, code.end + block.start
    # With a backtick left over at the end, a span that closes after a space took the next span's opener.
    left_over = inline.stray_backticks and inline.stray_backticks[-1].start >= code.end
    if left_over and outline.text[end - 2].isspace():
        return Mention(span, MarkdownContext.STRAY_BACKTICK, Span(start, start + 1))
    return Mention(span, MarkdownContext.CODE)
