"""Relative paths in Markdown: the targets of links, and paths in backticks."""

from __future__ import annotations

import re
from typing import NamedTuple

from agentreads.syntax.markdown.outline import PROSE, Outline, shifted
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_TARGETS = regex(
    r"\](?:\(\s*+|:[ \t]*+(?=[^\s./]{0,256}+[./]))(?:<([^>\n]{1,1024})>|((?:[^\s()]|\([^\s()]*+\)){1,1024}))"
)
_CODE_PATH = regex(r"`(\.\.?/[^`\s]{1,1024}+)`")
_NOT_LOCAL = regex(r"[A-Za-z][\w+.-]*+:|[/#~?\\]|www\.")


class Link(NamedTuple):
    span: Span  # Of the path as written, without a query or a fragment.
    path: str
    is_code: bool = False


def local_path(destination: str) -> str | None:
    """None for a URL, an absolute path, or a place in the same file."""
    if not destination or _NOT_LOCAL.match(destination):
        return None
    path = _without_fragment(destination)
    if "\\" in path:
        path = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", path)
    if "%" in path:
        from urllib.parse import unquote

        return unquote(path)
    return path


def _without_fragment(destination: str) -> str:
    return destination.partition("#")[0].partition("?")[0]


def possible_paths(text: str) -> set[str]:
    """Every path that `links` could give and a finding could stand on, found without reading the Markdown."""
    written = {angled or bare for angled, bare in _TARGETS.findall(text)} if "](" in text or "]:" in text else set()
    if "`./" in text:
        written.update(path for path in _CODE_PATH.findall(text) if ".md" in path)
    return {path for destination in written if (path := local_path(destination))}


def _is_citation(text: str, destination: Span) -> bool:
    """`[1]: Smith.2020` has the form of a link definition, but names no file."""
    is_definition = text[max(0, destination.start - 8) : destination.start].rstrip().endswith("]:")
    return is_definition and not re.search(r"^\.|\.[A-Za-z]+(?:#|$)|/$", destination.of(text))


def links(outline: Outline) -> list[Link]:
    """In the order of the text. Nothing inside a fence counts."""
    text = outline.text
    spans = [(span, False) for span in outline.destinations() if not _is_citation(text, span)]
    for block in outline.blocks_with("`."):
        for code in shifted(outline.inline(block).code, block) if block.kind in PROSE else ():
            if _CODE_PATH.fullmatch(text, *code):
                spans.append((Span(code.start + 1, code.end - 1), True))
    return [
        Link(Span(span.start, span.start + len(_without_fragment(span.of(text)))), path, is_code)
        for span, is_code in sorted(spans)
        if (path := local_path(span.of(text)))
    ]
