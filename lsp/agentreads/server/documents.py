"""The edge between the client's URIs and positions, and our paths and offsets."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types

from agentreads.analysis.workspace import Workspace
from agentreads.files import disk
from agentreads.files.live import LiveSnapshot
from agentreads.files.paths import SEP, is_inside
from agentreads.files.source import Source
from agentreads.server.uris import name_in, path_of, spelled_path
from agentreads.text.lines import LineIndex, Position
from agentreads.text.spans import BOM, Span
from agentreads.text.units import Unit, measure


class OpenFile(NamedTuple):
    uri: str
    path: str  # With every link but the last part resolved.
    real: str
    version: int
    text: str
    is_unsaved: bool  # It differed from the disk when it was last opened, changed or saved.


class Documents:
    """A file's text is its latest unsaved one, or else the disk's. A tab that holds another is served from its own."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.unit = Unit.UTF16
        self.open: dict[str, OpenFile] = {}  # By URI as it was opened, the latest edit last.
        self._fs = workspace.fs  # Never a fork.
        self._spellings = self._fs.spellings
        self._uris: dict[str, str] = {}  # Of the open files, by `name_in`.
        self._folder_uris: dict[str, str] = {}  # By real path.
        self._served: OpenFile | None = None

    def set_folders(self, uris: list[str]) -> None:
        self._folder_uris = {self._spellings.real(path): uri for uri in uris if (path := spelled_path(uri))}
        self.workspace.folders = list(self._folder_uris)

    def find(self, uri: str) -> OpenFile | None:
        """However the URI is spelled."""
        return self.open.get(uri) or self.open.get(self._uris.get(name_in(uri), ""))

    def put(self, uri: str, version: int, text: str) -> OpenFile | None:
        known = self.find(uri)
        path = known.path if known else path_of(uri, self._spellings)
        if path is None:
            return None
        real = known.real if known else self._spellings.real(path)
        is_unsaved = known.is_unsaved if known and known.text == text else not _is_on_disk(real, text)
        if known:
            del self.open[known.uri]
        file = self.open[uri] = OpenFile(uri, path, real, version, text, is_unsaved)
        self._uris[name_in(uri)] = uri
        self._lay_over([real])
        return file

    def save(self, uri: str) -> None:
        if (file := self.find(uri)) and _is_on_disk(file.real, file.text):
            self.open[file.uri] = file._replace(is_unsaved=False)
            self._lay_over([file.real])

    def change(self, params: types.DidChangeTextDocumentParams) -> OpenFile | None:
        """We ask for whole texts, but a client that sends ranges is understood too."""
        file = self.find(params.text_document.uri)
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
        if file := self.find(uri):
            del self.open[file.uri], self._uris[name_in(uri)]
            self._lay_over([file.real])

    def refresh(self, paths: Iterable[str]) -> None:
        """These real paths have changed on disk. If one is a link, an open file may now be another file."""
        self._fs.refresh(paths)
        affected = set()
        for file in list(self.open.values()):
            path = path_of(file.uri, self._spellings) or file.path
            if (path, real := self._spellings.real(path)) != (file.path, file.real):
                self.open[file.uri] = file._replace(path=path, real=real)
                affected |= {file.real, real}
        if affected:
            self._lay_over(affected)

    def _lay_over(self, reals: Iterable[str]) -> None:
        files = self.open.values()
        self.workspace.open = {file.path: file.real for file in files}
        self._fs.keep_forks((file.real, file.text) for file in files)
        unsaved = {file.real: file.text for file in files if file.is_unsaved}
        for real in reals:
            self._fs.set_buffer(real, unsaved.get(real))

    @contextmanager
    def serving(self, uri: str) -> Iterator[None]:
        """Meanwhile the file has this tab's text, and its places and edits name this tab. Never `await` inside."""
        file, before = self.find(uri), self._served
        fork = self.fork_for(file) if file else None
        self._served = file
        try:
            with self.workspace.seen_in(fork) if fork else nullcontext():
                yield
        finally:
            self._served = before

    def fork_for(self, file: OpenFile) -> LiveSnapshot | None:
        """If the tab holds another text than its file. A deleted file stays deleted until it is edited."""
        is_overruled = not self.is_current(file) and self._fs.entry(file.real).is_file
        return self._fs.fork(file.real, file.text) if is_overruled else None

    def showing(self, path: str) -> list[OpenFile]:
        """A file may be open under its own name and through a link."""
        return [file for file in self.open.values() if path in (file.path, file.real)]

    def is_current(self, file: OpenFile) -> bool:
        """False if the file has since been edited under another name, or has changed on disk below an unedited tab."""
        fs = self.workspace.fs
        if fs.buffers.get(file.real) == file.text:
            return True
        source = fs.source(file.real)
        return source is not None and source.is_shown_as(file.text)

    def is_outdated(self, path: str) -> bool:
        """Whether an edit of this file would land in a tab that holds another text than it was computed from."""
        file = self.find(self.uri_of(path))
        return file is not None and not self.is_current(file)

    def path_of(self, uri: str) -> str | None:
        file = self.find(uri)
        return file.path if file else path_of(uri, self._spellings)

    def uri_of(self, path: str) -> str:
        file = self._tab_of(path)
        return file.uri if file else self.uri_on_disk(path)

    def uri_on_disk(self, path: str) -> str:
        """Its workspace folder is spelled as the client spells it."""
        top = max((folder for folder in self._folder_uris if is_inside(path, folder)), key=len, default=None)
        if top is None:
            return Path(path).as_uri()
        below = path[len(top.rstrip(SEP)) :].replace(SEP, "/")
        return self._folder_uris[top].removesuffix("/") + quote(os.fsencode(below))

    def _tab_of(self, path: str) -> OpenFile | None:
        """The tab that is being served, or else the last that holds the file's text, or else the one with its name."""
        if self._served and path in (self._served.path, self._served.real):
            return self._served
        files = self.showing(path)[::-1]
        named = next((file for file in files if file.path == path), None)
        return named if files == [named] else next(filter(self.is_current, files), named)

    def range(self, path: str, span: Span) -> types.Range:
        return self.ranges(path, [span])[0]

    def ranges(self, path: str, spans: Iterable[Span]) -> list[types.Range]:
        source = self.workspace.fs.source(path)
        lines = source.lines if source else LineIndex("")
        shift = measure(BOM, self.unit) if lines.starts[0] and self._holds_bom(path) else 0

        def position(offset: int) -> types.Position:
            line, column = lines.position(offset, self.unit)
            return types.Position(line, column + (0 if line else shift))

        return [types.Range(position(start), position(end)) for start, end in spans]

    def location(self, path: str, span: Span) -> types.Location:
        return types.Location(self.uri_of(path), self.range(path, span))

    def offset(self, path: str, position: types.Position) -> int:
        source = self.workspace.fs.source(path)
        return self._offset(source.lines, position, self._holds_bom(path)) if source else 0

    def span(self, path: str, where: types.Range) -> Span:
        return Span(self.offset(path, where.start), self.offset(path, where.end))

    def _holds_bom(self, path: str) -> bool:
        """Editors hide a BOM. It takes a column only for a client that has sent it."""
        file = self._tab_of(path)
        return file is not None and file.text.startswith(BOM)

    def _offset(self, lines: LineIndex, position: types.Position, has_bom: bool) -> int:
        shift = measure(BOM, self.unit) if has_bom and not position.line else 0
        return lines.offset(Position(position.line, position.character - shift), self.unit)


def _is_on_disk(path: str, text: str) -> bool:
    saved = disk.read(path) if disk.kind_of(path) is disk.Kind.FILE else None
    return isinstance(saved, Source) and saved.is_shown_as(text)
