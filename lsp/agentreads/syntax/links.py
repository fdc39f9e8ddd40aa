"""Relative paths in Markdown: the targets of links, and paths in backticks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.files.source import Source
from agentreads.records import NamedTuple
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.outline import PROSE, Outline, shifted, span_at
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span

_TARGETS = regex(
    r"\](?:\(\s*+|:[ \t]*+(?=[^\s./]{0,256}+[./]))(?:<([^>\n]{1,1024})>|((?:[^\s()]|\([^\s()]*+\)){1,1024}))"
)
_CODE_PATH = regex(r"`(\.\.?/[^`\s]{1,1024}+)`")
# With any line numbers after it. As a link's label it is only words: the destination counts.
_CODE_WITH_FOLDER = regex(r"`([\w.][\w.@+-]{0,255}+/[\w./@+-]{1,512}+)(?::[\d:-]++|#[\w-]++)?`(?!\][(\[])")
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


def possible_paths(source: Source) -> set[str]:
    """Every path that `links` could give and a finding could stand on, found without reading the Markdown."""
    paths, text = {link.path for link in source.parsed(possible_links) if not link.is_code}, source.parsed_text
    if "`./" in text:
        paths.update(path for written in _CODE_PATH.findall(text) if ".md" in written and (path := local_path(written)))
    return paths


def possible_links(text: str) -> list[Link]:
    """What looks like a link, or like a path with a folder in backticks, found without reading the Markdown."""
    found = [Link(Span(*each.span(1)), each[1], True) for each in _CODE_WITH_FOLDER.finditer(text)]
    for each in _TARGETS.finditer(text) if "]" in text else ():
        written = each[1] or each[2]
        if not written.startswith(("https:", "#")) and (path := local_path(written)):
            start = each.start(1 if each[1] else 2)
            found.append(Link(Span(start, start + len(_without_fragment(written))), path))
    return found


def is_written_as_such(outline: Outline, link: Link) -> bool:
    """Whether the Markdown bears out one of `possible_links`. Only its own chunk is read."""
    start, block = link.span.start, outline.block_at(link.span.start)
    if block and block.kind is BlockKind.DEFINITION:
        is_footnote = outline.text.startswith("[^", block.start)
        return not (link.is_code or is_footnote or _is_citation(outline.text, link.span))
    if block is None or block.kind not in PROSE:
        return False
    inline = outline.inline(block)
    if link.is_code:
        code = span_at(inline.code, start - block.start)
        return code is not None and code.start + block.start == start - 1
    return any(destination.start + block.start == start for destination in inline.destinations)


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


def as_link(path: str, *, is_angled: bool = False) -> str:
    unsafe = r"[%#?<>\\`\x00-\x1f]" if is_angled else r"[%#?<>\\`\x00-\x20()]"
    written = re.sub(unsafe, percent_escaped, path)
    return written if written.startswith("/") or local_path(written) else f"./{written}"


def percent_escaped(found: re.Match[str]) -> str:
    return f"%{ord(found[0]):02X}"


def label_edits(file: str, text: str, destination: Span, old: str, new: str) -> Iterator[Edit]:
    """A label that only repeats the path, or the file's name, follows a file that moves."""
    if re.search(r"[\[\]`\\<\x00-\x1f]", new):
        return
    for lead in ("^", "^.*/", r"^(?:\.\.?/)+"):
        before, after = re.sub(lead, "", old), re.sub(lead, "", new)
        label = re.compile(rf"\[(`?)({re.escape(before)})\1\]\(<?\Z")
        if before and (found := label.search(text, max(0, destination.start - len(before) - 6), destination.start)):
            if before != after:
                yield Edit(file, Span(*found.span(2)), after)
            return
