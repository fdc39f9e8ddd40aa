"""One file as Cursor reads it, and which of the four kinds of rule it is."""

from __future__ import annotations

import re

from agentreads.agents.cursor import MAX_DESCRIPTION
from agentreads.agents.cursor.frontmatter import MARK, Header, read_header
from agentreads.agents.cursor.globs import ANY_READING
from agentreads.agents.cursor.issues import dropped, rule_issues
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.candidates import unreadable
from agentreads.model.activation import Activation, Scope, Trigger
from agentreads.model.document import Document, Marker, Piece, assembled, verbatim
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.text.blanks import JS_SPACE
from agentreads.text.spans import Span, first_line, text_start
from agentreads.text.units import Unit, cut

_CRLF_SHARE = 0.05


def decoded(source: Source) -> str:
    """Cursor detects the encoding. Of those that have no mark, the commonest stands for all."""
    if source.is_utf16:
        is_big_endian = source.data.startswith((b"\xfe\xff", b"\0"))
        return source.data.decode("utf-16-be" if is_big_endian else "utf-16-le", "replace")
    return source.text if source.is_utf8 else source.data.decode("cp1252", "replace")


def read_alone(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    return read_file(fs, path, (launch.cwd,)).document


@cached
def read_file(fs: Snapshot, path: str, bases: tuple[str, ...]) -> ContextFile:
    source = fs.source(path)
    if source is None:
        return unreadable(fs, path)
    text = decoded(source)
    file = ContextFile(path, source.path, FileOutcome.LOADED)
    if "\0" in text[:512]:
        return file._replace(outcome=FileOutcome.EXCLUDED, reason="it is binary")
    if not text.strip(JS_SPACE):
        return file._replace(outcome=FileOutcome.EMPTY)
    if not path.endswith(".mdc"):
        return file._replace(document=_document(path, source, text, (Span(text_start(text), len(text)),)))
    is_as_shown = text == source.text  # Otherwise its offsets are not those of the source.
    header = read_header(text)
    if header is None and text.count(MARK) > 1 and text.lstrip(JS_SPACE).startswith(MARK):
        return file._replace(outcome=FileOutcome.EMPTY)
    if header is None:
        issues = (dropped(source),) if is_as_shown else ()
        return file._replace(outcome=FileOutcome.EXCLUDED, reason="it has no frontmatter", issues=issues)
    if not is_as_shown:
        header = header._replace(globs=tuple([glob._replace(span=first_line(source.text)) for glob in header.globs]))
    return file._replace(
        outcome=FileOutcome.LOADED if header.trigger is Trigger.ALWAYS else FileOutcome.ON_DEMAND,
        document=_document(path, source, text, header.body),
        issues=rule_issues(source, header) if is_as_shown else (),
        activation=_activation(source, header, bases),
    )


def _activation(source: Source, header: Header, bases: tuple[str, ...]) -> Activation:
    if header.trigger is Trigger.GLOBS:
        return Activation(Trigger.GLOBS, Scope(source.path, header.globs, ANY_READING, bases))
    if header.trigger is Trigger.DESCRIPTION:
        return Activation(Trigger.DESCRIPTION, description=cut(header.description, MAX_DESCRIPTION, Unit.UTF16))
    return Activation(header.trigger)


def _document(path: str, source: Source, text: str, spans: tuple[Span, ...]) -> Document:
    whole = verbatim(path, source)
    if source.is_partial:
        return whole
    if "\r\n" in text and text.count("\r\n") >= _CRLF_SHARE * text.count("\n"):
        spans = tuple([line for span in spans for line in _without_returns(text, span)])
    pieces: tuple[Piece, ...] = spans
    if text != source.text:
        pieces = (Marker("".join(span.of(text) for span in spans), 0),)
    return assembled(whole, pieces)


def _without_returns(text: str, span: Span) -> list[Span]:
    returns = [found.start() for found in re.compile("\r\n").finditer(text, *span)]
    return list(map(Span, [span.start, *(at + 1 for at in returns)], [*returns, span.end]))
