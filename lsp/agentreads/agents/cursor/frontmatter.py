"""Cursor's reader of `.mdc` frontmatter, which is not YAML."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.model.activation import Glob, Trigger
from agentreads.records import NamedTuple
from agentreads.text.blanks import JS_SPACE
from agentreads.text.spans import Span

MARK = "---"


class Field(NamedTuple):
    key: str
    line: Span
    written: Span  # The value, with any quotes.
    value: str | bool
    items: tuple[Glob, ...] = ()  # Below a bare `globs:`.


class Header(NamedTuple):
    fields: dict[str, Field]  # The last of each key.
    inner: Span  # Trimmed.
    closing: int  # Where the `---` that ends it starts.
    body: tuple[Span, ...]
    globs: tuple[Glob, ...]

    @property
    def description(self) -> str:
        field = self.fields.get("description")
        return field.value if field and isinstance(field.value, str) and field.value.strip(JS_SPACE) else ""

    @property
    def trigger(self) -> Trigger:
        if (always := self.fields.get("alwaysApply")) and always.value is True:
            return Trigger.ALWAYS
        return Trigger.GLOBS if self.globs else Trigger.DESCRIPTION if self.description else Trigger.MANUAL


def read_header(text: str) -> Header | None:
    """None if Cursor drops the file."""
    start = trimmed(text, Span(0, len(text))).start
    pieces = list(_pieces(text, start)) if text.startswith(MARK, start) else []
    if len(pieces) < 2:
        return None
    inner = trimmed(text, pieces[0])
    fields = _fields(text, inner)
    return Header(fields, inner, pieces[0].end, _body(text, pieces[1:]), _globs(text, fields.get("globs")))


def trimmed(text: str, span: Span) -> Span:
    kept = span.of(text).lstrip(JS_SPACE)
    start = span.end - len(kept)
    return Span(start, start + len(kept.rstrip(JS_SPACE)))


def parts(text: str, span: Span, separator: str) -> Iterator[Span]:
    start = span.start
    for part in span.of(text).split(separator):
        yield Span(start, start + len(part))
        start += len(part) + len(separator)


def _pieces(text: str, start: int) -> Iterator[Span]:
    return (piece for piece in parts(text, Span(start, len(text)), MARK) if piece.end > piece.start)


def _body(text: str, pieces: list[Span]) -> tuple[Span, ...]:
    """The pieces are joined again by one mark, so a run of six dashes arrives as three."""
    spans = pieces[:1]
    for piece in pieces[1:]:
        if spans[-1].end == piece.start - len(MARK):
            spans[-1] = Span(spans[-1].start, piece.end)
        else:
            spans.append(Span(piece.start - len(MARK), piece.end))
    spans[0] = Span(trimmed(text, spans[0]).start, spans[0].end)
    spans[-1] = Span(spans[-1].start, trimmed(text, spans[-1]).end)
    return tuple([span for span in spans if span.end > span.start])


def _unquoted(text: str, span: Span) -> Span:
    value = span.of(text)
    is_quoted = value.startswith(("'", '"')) and value[0] == value[-1]
    return Span(span.start + 1, max(span.start + 1, span.end - 1)) if is_quoted else span


def _fields(text: str, inner: Span) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    items: list[Glob] = []
    opened = ""
    for span in parts(text, inner, "\n"):
        line = span.of(text).removesuffix("\r")
        span = Span(span.start, span.start + len(line))
        if opened == "globs" and (dash := re.match(r"\s++-\s++(?=\S)", line)):
            item = _unquoted(text, trimmed(text, Span(span.start + dash.end(), span.end)))
            items.append(Glob(item.of(text), item))
        elif opened != "metadata" or not line.startswith(("  ", "\t")):
            name, colon, _ = line.partition(":")
            key, opened = name.strip(JS_SPACE), ""
            if colon:
                written = trimmed(text, Span(span.start + len(name) + 1, span.end))
                raw = written.of(text)
                value = raw == "true" if raw in ("true", "false") else _unquoted(text, written).of(text)
                fields[key] = Field(key, span, written, value)
                opened = "" if raw else key
                items = [] if key == "globs" else items
    if items:
        fields["globs"] = fields["globs"]._replace(items=tuple(items))
    return fields


def _globs(text: str, field: Field | None) -> tuple[Glob, ...]:
    if field is None or isinstance(field.value, bool):
        return ()
    spans = (trimmed(text, part) for part in parts(text, _unquoted(text, field.written), ","))
    return tuple([glob for glob in field.items or (Glob(span.of(text), span) for span in spans) if glob.text])
