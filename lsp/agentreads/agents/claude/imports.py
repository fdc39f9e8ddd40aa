"""Where Claude Code sees an `@path`, and which text it keeps. It reads Markdown, without the GitHub extensions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.claude.frontmatter import bounds
from agentreads.agents.claude.markdown import TAG, Blocks, Leaf, LeafKind
from agentreads.model.document import Marker, Piece, Token
from agentreads.syntax.markdown.blocks import without_quote_marks
from agentreads.syntax.markdown.chunks import Chunks
from agentreads.syntax.markdown.inline import Inline
from agentreads.syntax.markdown.outline import comments_in
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span, line_around, text_start

_TOKEN = regex(r"@((?:[^\s\ufeff\\]++|\\ )++)")
_PATH_START = regex(r"~/|/.|[A-Za-z0-9._-]")
_PLAIN = regex(r"(?:[A-Za-z@][A-Za-z0-9@ .,:;/-]*+|\r?\n)*+")  # Lines with no markup: nothing to parse.
_MAX_MARGIN = 256
_OPENERS = {")": "(", "]": "[", "}": "{"}


def scan(text: str) -> tuple[Token, ...]:
    start = bounds(text)[1]
    chunks = Chunks(text, start)
    tokens: dict[tuple[int, str], Token] = {}
    while (at := text.find("@", start)) >= 0:
        first, start = chunks.around(at)
        if _PLAIN.fullmatch(text, first, start):
            tokens.update({(token.span.start, token.path): token for token in _tokens_in(text, Span(first, start))})
            continue
        blocks = Blocks(text, first, start)
        for leaf in blocks.leaves:
            if text.find("@", leaf.start, leaf.end) >= 0:
                for stretch in _scanned(text, leaf, blocks.labels):
                    for token in _tokens_in(text, stretch):
                        tokens.setdefault((token.span.start, token.path), token)
    return tuple(tokens.values())


def _scanned(text: str, leaf: Leaf, labels: set[str]) -> list[Span]:
    whole = Span(leaf.start, leaf.end)
    if leaf.kind is LeafKind.COMMENT:
        return _between_comments(text, whole)
    inline = Inline(without_quote_marks(whole.of(text)) if leaf.is_quoted else whole.of(text), labels, TAG)
    runs = [Span(leaf.start + start, leaf.start + end) for start, end in inline.runs()]
    return [whole, *runs] if leaf.kind is LeafKind.ITEM_TEXT else runs


def _tokens_in(text: str, stretch: Span) -> Iterator[Token]:
    offset = stretch.start
    while found := _TOKEN.search(text, offset, stretch.end):
        start, offset = found.span()
        if start > stretch.start and text[start - 1] not in JS_SPACE and not _follows_quote_mark(text, start):
            continue
        written = found[1].partition("#")[0]
        kept = _without_punctuation(written)
        if (kept == written or kept.lower().endswith(".md")) and _PATH_START.match(kept):
            yield Token(Span(start, start + 1 + len(kept)), kept.replace("\\ ", " "))


def _follows_quote_mark(text: str, offset: int) -> bool:
    before = text[max(text_start(text), offset - _MAX_MARGIN) : offset]
    return before.endswith(">") and before.rstrip("> \t")[-1:] in ("", "\r", "\n")


def _without_punctuation(path: str) -> str:
    for _ in range(64):
        path = path.rstrip(".,;:!?")
        opener = _OPENERS.get(path[-1:])
        if opener is None or path.count(path[-1]) <= path.count(opener):
            break
        path = path[:-1]
    return path


def _between_comments(text: str, block: Span) -> list[Span]:
    edges = [block.start, *(edge for comment in comments_in(text, *block) for edge in comment), block.end]
    return [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]


def kept_pieces(text: str) -> tuple[Piece, ...] | None:
    """The text without its frontmatter and its top-level comments. None if it has neither."""
    done = start = bounds(text)[1]
    kept = []
    if text.find("<!--", start) >= 0:
        for block in Blocks(text, start).leaves:
            if block.kind is LeafKind.COMMENT and not block.is_nested:
                line_start = max(start, line_around(text, block.start).start)
                rest = _between_comments(text, Span(line_start, block.end))
                kept.append(Span(done, line_start))
                done = block.end
                if any(span.of(text).strip(JS_SPACE) for span in rest):
                    kept += rest
                elif line_ends := re.compile(r"[\r\n]+").match(text, done):
                    done = line_ends.end()
    if not kept:
        return (Span(start, len(text)),) if start else None
    return tuple(piece for span in (*kept, Span(done, len(text))) for piece in _with_line_feeds(text, span))


def _with_line_feeds(text: str, span: Span) -> Iterator[Piece]:
    start = span.start
    while (carriage_return := text.find("\r", start, span.end)) >= 0:
        yield Span(start, carriage_return)
        start = carriage_return + 1
        if not text.startswith("\n", start):
            yield Marker("\n", carriage_return)
    yield Span(start, span.end)
