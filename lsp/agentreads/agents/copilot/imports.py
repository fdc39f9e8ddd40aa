"""Copilot CLI's `@path` imports, and the text of a file as it is pasted."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from agentreads.agents.copilot import MAX_DEPTH
from agentreads.files.memo import cached
from agentreads.files.paths import has_drive, is_inside, join, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.expansion import Resolution, opened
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
from agentreads.text.blanks import RUST_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span, text_start

_MAX_FILES = 64
_MAX_BYTES = 512 << 10
_MAX_TRIES = 16  # In one word. Each `@` in it starts a token that runs to its end.
_TAG = "imported_custom_instruction"

_FENCE = regex(r"^\ufeff?[^\S\n]*+(```|~~~)", re.M)
_SPAN_OR_WORD = regex(rf"""(`++)(?:[^`\n]++|(?!\1(?!`))`++)*+`*+|(?<![A-Za-z0-9_.+%-])@[^{RUST_SPACE}`"'<>]*+""")
_AT = regex(r"(?<![A-Za-z0-9_.+%-])@")
_INVISIBLE = regex(
    "[\xad\u180e\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\U000e0001\U000e0020-\U000e007f]+"
)


def scan(text: str) -> tuple[Token, ...]:
    """A token may hold another, which counts only if the first one fails."""
    tokens = []
    for stretch in _outside_fences(text):
        for word in _SPAN_OR_WORD.finditer(text, *stretch):
            if not word[1]:
                end = word.start() + len(word[0].rstrip(".,;:!?)]}"))
                for _, at in zip(range(_MAX_TRIES), _AT.finditer(text, word.start(), end), strict=False):
                    path = text[at.end() : end]
                    if ("." in path or "/" in path) and not (path.startswith(("/", "~/")) or has_drive(path)):
                        tokens.append(Token(Span(at.start(), end), path))
    return tuple(tokens)


def _outside_fences(text: str) -> Iterator[Span]:
    start, opener = 0, None
    for fence in _FENCE.finditer(text):
        if opener is None:
            opener = fence[1]
            yield Span(start, fence.start())
        elif fence[1] == opener:
            start, opener = text.find("\n", fence.end()) + 1 or len(text), None
    if opener is None:
        yield Span(start, len(text))


def literal(path: str, source: Source, place: str) -> Document:
    """For a file whose imports are not expanded. `place` says what it is, as in "in ..."."""
    plain = verbatim(path, source, (), parent(path))
    return assembled(plain, tuple(_visible(source.text, 0, plain.length)))._replace(literal_in=place)


@cached
def expanded(fs: Snapshot, path: str, source: Source, boundary: str) -> Document:
    """Imports start from the folder of `path`."""
    return _Expansion(fs, source, boundary).document(path, source, (source.path,))


def _visible(text: str, start: int, end: int) -> Iterator[Span]:
    for hidden in () if text.isascii() else _INVISIBLE.finditer(text, start, end):
        yield Span(start, hidden.start())
        start = hidden.end()
    yield Span(start, end)


class _Expansion:
    """Each main file starts afresh, and imports a file only once."""

    def __init__(self, fs: Snapshot, main: Source, boundary: str) -> None:
        self.fs = fs
        self.boundary = boundary
        self.seen = {main.path}
        self.room = _MAX_BYTES

    def document(self, path: str, source: Source, chain: tuple[str, ...]) -> Document:
        text, base = source.text, parent(path)
        pieces: list[Piece] = []
        imports = []
        done = text_start(text)
        for token in source.parsed(scan) if "@" in text else ():
            if token.span.start >= done:
                imports.append(item := self._follow(token, base, chain))
                if added := _insertion(item):
                    pieces += [*_visible(text, done, token.span.end), *added]
                    done = token.span.end
        end = len(text.rstrip(RUST_SPACE)) if len(chain) > 1 else len(text)
        pieces += _visible(text, done, max(done, end))
        return assembled(verbatim(path, source, tuple(imports), base, self.boundary), tuple(pieces))

    def _follow(self, token: Token, base: str, chain: tuple[str, ...]) -> Import:
        if len(chain) > MAX_DEPTH:
            return Import(token, ImportOutcome.TOO_DEEP, "")
        outcome, target, source, reason = self._resolve(base, token.path)
        if source is None:
            return Import(token, outcome, target, None, reason)
        if reason := self._refusal(source):
            return Import(token, ImportOutcome.UNREADABLE, target, None, reason)
        if target in self.seen:
            return Import(token, ImportOutcome.CYCLE if target in chain else ImportOutcome.ALREADY_LOADED, target)
        self.seen.add(target)
        self.room -= source.size
        return Import(token, outcome, target, self.document(target, source, (*chain, target)))

    def _resolve(self, base: str, path: str) -> Resolution:
        real = self.fs.entry(join(base, path.replace(os.sep, "/") if self.fs.as_this_machine else path)).real
        target = real or resolve(base, path)
        if not is_inside(target, self.boundary):
            return Resolution(ImportOutcome.OUTSIDE, target)
        return opened(self.fs, real) if real else Resolution(ImportOutcome.MISSING, target)

    def _refusal(self, source: Source) -> str:
        if len(self.seen) > _MAX_FILES:
            return f"one file may import only {_MAX_FILES} others"
        if source.path in self.seen:
            return ""
        if source.size > self.room:
            return f"the imports of one file may add up to only {_MAX_BYTES >> 10} KiB"
        return "" if source.is_utf8 else "it is not valid UTF-8"


def _insertion(item: Import) -> tuple[Piece, ...]:
    at, opener = item.token.span.start, f'\n\n<{_TAG} source="{item.target}"'
    if item.document:
        return (Marker(f"{opener}>\n", at), Inclusion(item.document, at), Marker(f"\n</{_TAG}>", at))
    is_repeat = item.outcome in (ImportOutcome.CYCLE, ImportOutcome.ALREADY_LOADED)
    return (Marker(f'{opener} skipped="already-loaded" />', at),) if is_repeat else ()
