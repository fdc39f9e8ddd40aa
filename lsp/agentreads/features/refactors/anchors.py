"""Links to a place in a file, such as `#tests`, and the names that GitHub gives those places."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from agentreads.analysis.per_file.readers import FileView
from agentreads.files.paths import parent, relative, resolve
from agentreads.files.source import Source
from agentreads.syntax.links import as_link, local_path
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.mentions import MarkdownContext, mention_at, outline_of
from agentreads.text.spans import Edit, Span

_ATTRIBUTE = r"""(?i)<[a-z][^<>]{{0,1000}}?\s(?:{})\s*=\s*["']?([^\s"'<>]+)"""
_FRAGMENT = re.compile(r"#(?<=\w#)")
_MAX_NAME = 255
_HEADING_MARKS = r"\A#+[ \t]*|[ \t]+#+\Z|\s*[\r\n][ >]*[=-]+\Z"
_UNSEEN = r"`([^`]*)`|!\[[^\[\]]*\]\([^()]*\)|\]\([^()]*\)|\]\[[^\[\]]*\]|<[^<>]*>|\b_{1,2}([^_]+)_{1,2}\b"


class Anchor(NamedTuple):
    path: str
    offset: int
    name: str  # A heading's is without the number that tells it from earlier ones.
    is_heading: bool


class Address(NamedTuple):
    path: str
    name: str


def anchors(source: Source) -> list[Anchor]:
    """In the order of the text."""
    text, blocks = source.text, source.parsed(outline_of).blocks
    headings = (block for block in blocks if block.kind is BlockKind.HEADING)
    found = [Anchor(source.path, each.start, _slug(text[each.start : each.end]), True) for each in headings]
    found += (Anchor(source.path, span.start, span.of(text), False) for span in _attributes(source, "id|name"))
    return sorted(found)


def _slug(heading: str) -> str:
    title = re.sub(_UNSEEN, lambda found: found[1] or found[2] or "", re.sub(_HEADING_MARKS, "", heading.strip()))
    kept = (c for c in html.unescape(title).lower() if c in " -_" or unicodedata.category(c)[0] in "LNM")
    return "".join(kept).replace(" ", "-")


def _attributes(source: Source, names: str) -> Iterator[Span]:
    for found in re.finditer(_ATTRIBUTE.format(names), source.text):
        context = mention_at(source.parsed(outline_of), found.start()).markdown_context
        if context in (MarkdownContext.PROSE, MarkdownContext.HTML):
            yield Span(*found.span(1))


def addresses(path: str, held: Iterable[Anchor]) -> dict[Anchor, Address]:
    """What the anchors are called in a file that holds them in this order."""
    found, repeats = {}, dict[str, int]()
    for anchor in held:
        name = anchor.name
        while anchor.is_heading and name in repeats:
            repeats[anchor.name] += 1
            name = f"{anchor.name}-{repeats[anchor.name]}"
        if anchor.is_heading:
            repeats[name] = 0
        found[anchor] = Address(path, name)
    return found


def may_link_into(source: Source, name: str) -> bool:
    """To a place in a file of that name. It spares most files the parsing."""
    return name.lower() in source.parsed(_before_fragments)


def _before_fragments(text: str) -> str:
    starts = (found.start() for found in _FRAGMENT.finditer(text))
    return unquote(" ".join(text[max(0, at - _MAX_NAME) : at] for at in starts).replace("\\", "")).lower()


def retargeted(view: FileView, source: Source, path: str, moved: Mapping[Address, Address]) -> Iterator[Edit]:
    """For text of `source` that will stand in `path`: the edits that make its links follow the anchors."""
    text, root = source.text, view.project.root
    folded = {(old.path, old.name.lower()): (old, new) for old, new in moved.items()}
    for span in (*source.parsed(outline_of).destinations(), *_attributes(source, "href")):
        written, _, fragment = span.of(text).partition("#")
        is_rooted, local = written.startswith("/"), local_path(written.removeprefix("/"))
        if not fragment or (written and not local):
            continue
        file = view.fs.identity(resolve(root if is_rooted else parent(source.path), local)) if local else source.path
        old, new = folded.get((file, unquote(fragment).lower()), (None, None))
        if old is None or new is None or (old == new and path == source.path):
            continue
        if new.path == path:
            written = ""
        elif new.path != file or path != source.path:
            written = as_link(f"/{relative(new.path, root)}" if is_rooted else relative(new.path, parent(path)))
        yield Edit(source.path, span, f"{written}#{fragment if new.name == old.name else new.name}")
