"""A file as one agent reads it: what became of each `@path`, and the text that results."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.memo import by_identity
from agentreads.files.source import MAX_FILE_SIZE, Source
from agentreads.records import Enum, NamedTuple
from agentreads.text.spans import Span
from agentreads.text.units import Unit, measure


class Token(NamedTuple):
    span: Span  # From the `@`.
    path: str  # As the agent reads it.


class ImportOutcome(Enum):
    LOADED = "loaded"
    MISSING = "missing"
    OUTSIDE = "outside"
    NEEDS_APPROVAL = "needs-approval"
    SYMLINK = "symlink"
    CYCLE = "cycle"
    TOO_DEEP = "too-deep"
    UNREADABLE = "unreadable"
    DIRECTORY = "directory"
    ALREADY_LOADED = "already-loaded"
    EXCLUDED = "excluded"  # By the user's own settings.
    EMPTY = "empty"


class Import(NamedTuple):
    token: Token
    outcome: ImportOutcome
    target: str  # Absolute; empty if the agent never got that far.
    document: Document | None = None
    reason: str = ""  # Why it is unreadable or excluded.
    is_rewritten: bool = False  # The agent puts an error in the token's place.


class Segment(NamedTuple):
    """A stretch of the resulting text. `offset` is where it, or the token that it replaces, stands in the source."""

    text: str
    document: Document
    offset: int
    depth: int
    is_marker: bool  # The agent's own words.


class Marker(NamedTuple):
    text: str
    offset: int


class Inclusion(NamedTuple):
    document: Document
    offset: int


Piece = Span | Marker | Inclusion


@by_identity
class Document(NamedTuple):
    """Documents are shared, so imports that multiply make a small graph, not a large tree."""

    path: str  # As the agent names it. `source.path` is the real one.
    source: Source
    pieces: tuple[Piece, ...]  # The resulting text, in order.
    size: int  # Of the resulting text, in UTF-8 bytes.
    length: int  # Of the resulting text, in code points.
    imports: tuple[Import, ...] = ()
    base: str = ""  # The folder that imports start from.
    boundary: str = ""
    literal_in: str = ""  # If an agent with imports expands none here: what kind of file this is, such as "a rule".

    def text(self, limit: int = MAX_FILE_SIZE) -> str:
        """The resulting text, up to `limit` code points."""
        return _text(self, limit, {})[:limit]

    def segments(self, depth: int = 0) -> Iterator[Segment]:
        for piece in self.pieces:
            if isinstance(piece, Span):
                yield Segment(piece.of(self.source.text), self, piece.start, depth, False)
            elif isinstance(piece, Marker):
                yield Segment(piece.text, self, piece.offset, depth, True)
            elif piece.document.length:
                yield from piece.document.segments(depth + 1)

    def locate(self, offset: int) -> list[tuple[Document, int]]:
        """Where an offset in the resulting text comes from: the place in this file, then in each import below."""
        for piece in self.pieces:
            length = length_of(piece)
            if offset >= length:
                offset -= length
            elif isinstance(piece, Span):
                return [(self, piece.start + offset)]
            else:
                return [(self, piece.offset), *(piece.document.locate(offset) if isinstance(piece, Inclusion) else ())]
        return [(self, len(self.source.text))]

    def tree(self) -> Iterator[tuple[Document, tuple[Step, ...]]]:
        """This document and each one below it, once, with the imports that first lead there."""
        yield self, ()
        if not self.imports:
            return
        seen = {self}
        pending: list[tuple[Document, tuple[Step, ...], Iterator[Import]]] = [(self, (), iter(self.imports))]
        while pending:
            importer, steps, imports = pending[-1]
            for item in imports:
                if (below := item.document) is not None and below not in seen:
                    seen.add(below)
                    yield below, (further := (*steps, Step(importer, item)))
                    if below.imports:
                        pending.append((below, further, iter(below.imports)))
                        break
            else:
                pending.pop()


class Step(NamedTuple):
    importer: Document
    by: Import


def verbatim(
    path: str, source: Source, imports: tuple[Import, ...] = (), base: str = "", boundary: str = ""
) -> Document:
    length = len(source.text)
    size = source.size if source.is_utf8 else measure(source.text, Unit.BYTES)
    return Document(path, source, (Span(0, length),), size, length, imports, base, boundary)


def assembled(like: Document, pieces: tuple[Piece, ...]) -> Document:
    """The document with other pieces, and their sizes summed."""
    size = length = 0
    text = like.source.text
    for piece in pieces:
        length += length_of(piece)
        if isinstance(piece, Inclusion):
            size += piece.document.size
        else:
            size += measure(piece.of(text) if isinstance(piece, Span) else piece.text, Unit.BYTES)
    return Document(like.path, like.source, pieces, size, length, like.imports, like.base, like.boundary)


def length_of(piece: Piece) -> int:
    if isinstance(piece, Span):
        return piece.end - piece.start
    return len(piece.text) if isinstance(piece, Marker) else piece.document.length


def _text(document: Document, limit: int, built: dict[Document, str]) -> str:
    """At least `limit` code points if there are as many. Only the last document on the way can be incomplete."""
    if document not in built:
        parts = []
        for piece in document.pieces:
            if limit <= 0:
                break
            if isinstance(piece, Inclusion):
                parts.append(_text(piece.document, limit, built))
            else:
                parts.append(piece.of(document.source.text) if isinstance(piece, Span) else piece.text)
            limit -= len(parts[-1])
        built[document] = "".join(parts)
    return built[document]
