"""Gemini CLI's `@path` imports. Code is whatever lies between two runs of backticks."""

from __future__ import annotations

from itertools import accumulate

from agentreads.files.paths import SEP, is_inside, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.expansion import ImportDialect, Resolution, opened
from agentreads.model.document import (
    Document,
    Import,
    ImportOutcome,
    Inclusion,
    Marker,
    Piece,
    Token,
    assembled,
    verbatim,
)
from agentreads.syntax.markdown.outline import span_at
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span

MAX_DEPTH = 5

_TOKEN = regex(r"@(?<![^ \t\r\n]@)([A-Za-z./][^ \t\r\n]*)")
_BACKTICKS = regex("`+")


def scan(text: str) -> tuple[Token, ...]:
    tokens = [Token(Span(*found.span()), found[1]) for found in _TOKEN.finditer(text)]
    code = _code_regions(text) if tokens and "`" in text else []
    return tuple([token for token in tokens if not span_at(code, token.span.start)])


def _code_regions(text: str) -> list[Span]:
    r"""The matches of (`+)(.*?)\1, found without the backtracking that a long run of backticks would cost."""
    runs = [found.span() for found in _BACKTICKS.finditer(text)]
    longest_from = [*accumulate((end - start for start, end in reversed(runs)), max, initial=0)][::-1]
    regions = []
    done = 0
    for index, (start, end) in enumerate(runs):
        while (start := max(start, done)) < end:
            width = min(end - start, max(longest_from[index + 1], (end - start) // 2))
            if not width:
                break
            done = text.index("`" * width, start + width) + width
            regions.append(Span(start, done))
    return regions


def _resolve(fs: Snapshot, folder: str, path: str, boundary: str) -> Resolution:
    target = resolve(folder, path.replace(SEP, "/") if fs.as_this_machine else path)
    if path.startswith(("http://", "https://", "file://")) or not is_inside(_real(fs, target), boundary):
        return Resolution(ImportOutcome.OUTSIDE, target)
    return opened(fs, target)


def _real(fs: Snapshot, path: str) -> str:
    return fs.entry(path).real or (fs.place(path) if len(path) < 1024 else path)


def _replace(item: Import) -> tuple[Piece, ...] | None:
    path, at = item.token.path, item.token.span.start
    if item.document:
        before, after = f"<!-- Imported from: {path} -->\n", f"\n<!-- End of import from: {path} -->"
        return (Marker(before, at), Inclusion(item.document, at), Marker(after, at))
    if item.outcome is ImportOutcome.TOO_DEEP:
        return None
    if item.outcome is ImportOutcome.CYCLE:
        return (Marker(f"<!-- File already processed: {path} -->", at),)
    reason = {
        ImportOutcome.OUTSIDE: "Path traversal attempt",
        ImportOutcome.MISSING: f"ENOENT: no such file or directory, access '{item.target}'",
        ImportOutcome.DIRECTORY: "EISDIR: illegal operation on a directory, read",
    }.get(item.outcome, f"EACCES: permission denied, open '{item.target}'")
    return (Marker(f"<!-- Import failed: {path} - {reason} -->", at),)


TREE = ImportDialect(scan, _resolve, _replace, MAX_DEPTH, starts_on_chain=False)
_MAX_FLAT_DEPTH = 200  # Gemini CLI has no limit here, but our stack has.


def flattened(fs: Snapshot, path: str, boundary: str) -> Document | None:
    """The flat format: tokens stay, and each file follows once, its imports last to first.

    The context file goes by its folder's name, so an import of it brings it a second time.
    """
    source = fs.source(path)
    if source is None:
        return None
    emitted: dict[str, Document | None] = {}

    def visit(document: Document, depth: int) -> Document:
        imports = []
        for token in reversed(document.source.parsed(scan)):
            outcome, target, found, reason = _resolve(fs, parent(document.path), token.path, boundary)
            below = None
            if found and (target in emitted or depth >= _MAX_FLAT_DEPTH):
                outcome = ImportOutcome.ALREADY_LOADED
            elif found:
                emitted[target] = None  # Takes its place in the order.
                below = emitted[target] = visit(verbatim(target, found, (), parent(target), boundary), depth + 1)
            imports.append(Import(token, outcome, target, below, reason))
        text = document.source.text
        start = len(text) - len(text.lstrip(JS_SPACE))
        label = document.path if depth else parent(path)
        kept = Span(start, max(start, len(text.rstrip(JS_SPACE))))
        pieces = (Marker(f"--- File: {label} ---\n", 0), kept, Marker(f"\n--- End of File: {label} ---", kept.end))
        return assembled(document._replace(imports=tuple(reversed(imports))), pieces)

    top = visit(verbatim(path, source, (), parent(path), boundary), 0)
    end = len(source.text)
    following = [piece for d in emitted.values() if d for piece in (Marker("\n\n", end), Inclusion(d, end))]
    return assembled(top, (*top.pieces, *following))
