"""The addresses in a Markdown text that are not relative Markdown links: those in HTML, and those from the root."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.syntax.links import Link, local_path
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.html import TAG
from agentreads.syntax.markdown.outline import PROSE, Outline, shifted, span_at
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_TAG = regex(rf"(?<!\\)(?:{TAG})")
_ATTRIBUTE = regex(r"""\s([A-Za-z_:][\w.:-]*+)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'=<>`]++))""")
_CANDIDATE = regex(r"([^\s,](?:\S*[^\s,])?)[^,]*+")  # An address, and then its width or density.
_ADDRESSES = ("href", "src", "srcset", "poster")


def other_links(outline: Outline) -> Iterator[Link]:
    """A path from the root keeps its first slash."""
    text = outline.text
    rooted = (span for span in outline.destinations() if text.startswith("/", span.start))
    for span in (*rooted, *_html_addresses(outline)):
        written = re.split("[#?]", span.of(text))[0]
        slash = "/" if written.startswith("/") else ""
        if path := local_path(written.removeprefix("/").replace("&amp;", "&")):
            yield Link(Span(span.start, span.start + len(written)), slash + path)


def _html_addresses(outline: Outline) -> Iterator[Span]:
    text = outline.text
    for block in outline.blocks_with("<"):
        if block.kind in PROSE:
            inline = outline.inline(block)
            hidden = shifted(sorted(inline.code + inline.comments), block)
        elif block.kind is BlockKind.HTML:
            hidden = outline.comments(block)
        else:
            continue
        for tag in _TAG.finditer(text, block.start, block.end):
            for found in () if span_at(hidden, tag.start()) else _ATTRIBUTE.finditer(text, *tag.span()):
                if found[1].lower() in _ADDRESSES:
                    value = Span(*found.span(found.lastindex or 0))
                    if found[1].lower() == "srcset":
                        yield from (Span(*each.span(1)) for each in _CANDIDATE.finditer(text, *value))
                    else:
                        yield value
