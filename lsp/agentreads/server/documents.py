"""The edge between the client's URIs and positions, and our paths and offsets."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path

from agentreads.analysis.workspace import Workspace
from agentreads.files.paths import child, is_inside, relative
from agentreads.files.snapshot import MAX_COMPONENTS
from agentreads.text.lines import LineIndex, Position
from agentreads.text.spans import BOM, Span
from agentreads.text.units import Unit, measure


class OpenFile(NamedTuple):
    uri: str
    path: str  # With every link but the last part resolved.
    real: str
    version: int
    text: str


def _spelled_path(uri: str) -> str | None:
    # pygls would turn the bytes of a name that is not UTF-8 into U+FFFD.
    uri = re.sub(r"(?:%[89a-fA-F][0-9a-fA-F])+", lambda found: unquote(found[0], errors="surrogateescape"), uri)
    try:
        path = to_fs_path(uri)
        return path if path and b"\0" not in os.fsencode(path) else None
    except ValueError:
        return None


def path_of(uri: str) -> str | None:
    """None for what is no file, such as an untitled buffer."""
    path = _spelled_path(uri)
    if path is None or path.count(os.sep) > MAX_COMPONENTS:
        return None
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(os.path.realpath(folder), name) if name else folder


class Documents:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.unit = Unit.UTF16
        self.open: dict[str, OpenFile] = {}  # By URI, the latest edit last.
        self._spellings: dict[str, str] = {}  # Of each workspace folder's real path, as the client has it.

    def set_folders(self, uris: list[str]) -> None:
        self._spellings = {os.path.realpath(path): path for uri in uris if (path := _spelled_path(uri))}
        self.workspace.folders = list(self._spellings)

    def put(self, uri: str, version: int, text: str) -> OpenFile | None:
        known = self.open.pop(uri, None)
        path = known.path if known else path_of(uri)
        if path is None:
            return None
        real = known.real if known else os.path.realpath(path)
        file = self.open[uri] = OpenFile(uri, path, real, version, text)
        self.workspace.open[path] = real
        self.workspace.fs.set_buffer(real, text)
        return file

    def change(self, params: types.DidChangeTextDocumentParams) -> OpenFile | None:
        """We ask for whole texts, but a client that sends ranges is understood too."""
        file = self.open.get(params.text_document.uri)
        if file is None:
            return None
        text = file.text
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                lines, has_bom = LineIndex(text), text.startswith(BOM)
                start, end = (self._offset(lines, p, has_bom) for p in (change.range.start, change.range.end))
                text = text[:start] + change.text + text[end:]
            else:
                text = change.text
        return self.put(file.uri, params.text_document.version, text)

    def close(self, uri: str) -> None:
        if file := self.open.pop(uri, None):
            self.workspace.open = {other.path: other.real for other in self.open.values()}
            twins = self.showing(file.real)
            self.workspace.fs.set_buffer(file.real, twins[-1].text if twins else None)

    def refresh(self, paths: Iterable[str]) -> None:
        """These real paths have changed on disk. If one is a link, an open file may now be another file."""
        self.workspace.fs.refresh(paths)
        files = list(self.open.values())
        if any((path_of(file.uri), os.path.realpath(file.path)) != (file.path, file.real) for file in files):
            for file in files:
                self.close(file.uri)
            for file in files:
                self.put(file.uri, file.version, file.text)

    def showing(self, path: str) -> list[OpenFile]:
        """A file may be open under its own name and through a link."""
        return [file for file in self.open.values() if path in (file.path, file.real)]

    def is_current(self, file: OpenFile) -> bool:
        """False if the same file has since been edited under another name."""
        return self.workspace.fs.buffers.get(file.real) == file.text

    def path_of(self, uri: str) -> str | None:
        return self.open[uri].path if uri in self.open else path_of(uri)

    def uri_of(self, path: str) -> str:
        if showing := self.showing(path):
            return showing[-1].uri
        return self.uri_on_disk(path)

    def uri_on_disk(self, path: str) -> str:
        for real, spelled in self._spellings.items():
            if real != spelled and path != real and is_inside(path, real):
                return Path(child(spelled, relative(path, real))).as_uri()
        return Path(path).as_uri()

    def range(self, path: str, span: Span) -> types.Range:
        source = self.workspace.fs.source(path)
        lines = source.lines if source else LineIndex("")
        shift = measure(BOM, self.unit) if lines.starts[0] and self._holds_bom(path) else 0
        start, end = (lines.position(offset, self.unit) for offset in span)
        return types.Range(*(types.Position(line, column + (0 if line else shift)) for line, column in (start, end)))

    def location(self, path: str, span: Span) -> types.Location:
        return types.Location(self.uri_of(path), self.range(path, span))

    def offset(self, path: str, position: types.Position) -> int:
        source = self.workspace.fs.source(path)
        return self._offset(source.lines, position, self._holds_bom(path)) if source else 0

    def span(self, path: str, where: types.Range) -> Span:
        return Span(self.offset(path, where.start), self.offset(path, where.end))

    def _holds_bom(self, path: str) -> bool:
        """Editors hide a BOM. It takes a column only for a client that has sent it."""
        return any(file.text.startswith(BOM) for file in self.showing(path)[-1:])

    def _offset(self, lines: LineIndex, position: types.Position, has_bom: bool) -> int:
        shift = measure(BOM, self.unit) if has_bom and not position.line else 0
        return lines.offset(Position(position.line, position.character - shift), self.unit)
