"""Radian's `@path` imports. It has no Markdown parser: it toggles on fence lines and counts backticks."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.disk import Kind, ReadError
from agentreads.files.paths import SEP, is_inside, join, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.expansion import ImportDialect, Resolution, opened
from agentreads.model.document import Import, ImportOutcome, Inclusion, Piece, Token
from agentreads.text.regex import regex
from agentreads.text.spans import Span

MAX_DEPTH = 4

_TOKEN = regex(r"@(?:(?<!\S@)(?<![\x1c-\x1f]@))((?:\S|[\x1c-\x1f])+)")  # Python takes these four for spaces.
_FENCE_LINE = regex(r"\n[^\S\n\x1c-\x1f]*+(?:```|~~~).*")


def scan(text: str) -> tuple[Token, ...]:
    tokens = []
    for stretch in _outside_fences(text):
        backticks, counted = 0, stretch.start
        for found in _TOKEN.finditer(text, *stretch):
            if line_start := text.rfind("\n", counted, found.start()) + 1:
                backticks, counted = 0, line_start
            backticks += text.count("`", counted, found.start())
            counted = found.start()
            if backticks % 2 == 0:
                tokens.append(Token(Span(counted, found.end()), found[1]))
    return tuple(tokens)


def _outside_fences(text: str) -> Iterator[Span]:
    """Only the stretches that hold an `@`."""
    lines = [found.span() for found in _FENCE_LINE.finditer("\n" + text)]
    starts = [0, *(end for _, end in lines[1::2])]
    ends = [*(start for start, _ in lines[::2]), len(text)]
    return (Span(start, end) for start, end in zip(starts, ends, strict=False) if text.find("@", start, end) >= 0)


def _resolve(fs: Snapshot, folder: str, path: str, boundary: str) -> Resolution:
    path = path.replace(SEP, "/") if fs.as_this_machine else path
    entry = fs.entry(join(folder, path))
    if not entry.exists:
        spelled = resolve(fs.identity(folder), path)
        if path.startswith("~/") or not is_inside(spelled, boundary):
            return Resolution(ImportOutcome.OUTSIDE, spelled)
        if entry.kind is Kind.LOCKED:
            return Resolution(ImportOutcome.UNREADABLE, spelled, None, ReadError.DENIED.value)
        reason = ReadError.BROKEN_LINK if entry.is_link else ReadError.MISSING
        return Resolution(ImportOutcome.MISSING, spelled, None, reason.value)
    if not is_inside(entry.real, boundary):
        return Resolution(ImportOutcome.OUTSIDE, entry.real)
    if entry.is_link and not entry.is_folder:
        return Resolution(ImportOutcome.SYMLINK, entry.real)
    return opened(fs, entry.real)


def _replace(item: Import) -> tuple[Piece, ...] | None:
    return (Inclusion(item.document, item.token.span.start),) if item.document else None


DIALECT = ImportDialect(scan, _resolve, _replace, MAX_DEPTH, starts_on_chain=True)
