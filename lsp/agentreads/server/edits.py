"""Our edits, moves and new files, as a workspace edit that fits the files as they are at this moment."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from lsprotocol import types

from agentreads.files.permissions import is_read_only
from agentreads.files.source import Source
from agentreads.files.splice import is_editable, spliced
from agentreads.model.finding import Move, Withheld
from agentreads.server.core import Server
from agentreads.server.protocol import RefusalError
from agentreads.text.lines import LineIndex
from agentreads.text.spans import BOM, Edit, Span

T = TypeVar("T")

_ATTEMPTS = 4
_UNREADABLE = "\ufffd"


class _StaleError(RefusalError):
    """An edit was computed from a file that has changed since."""


def can_do(server: Server, operation: str) -> bool:
    """Whether an edit may `create` or `rename` a file in this client."""
    return operation in (server.capability("workspace.workspace_edit.resource_operations") or ())


def retried_if_stale(server: Server, compute: Callable[[], T]) -> T:
    """Runs what makes workspace edits, and again if the disk proves to be ahead of the watcher."""
    for _ in range(_ATTEMPTS - 1):
        with suppress(_StaleError):
            return compute()
        read_again(server)  # One change seldom comes alone.
    return compute()


def read_again(server: Server) -> None:
    """All that was ever asked of the disk. Any file may have come to point at one that is about to move."""
    fs = server.analysis.fs
    revision = fs.revision
    fs.refresh_folders(list(fs.probed_folders))
    server.background.disk_changed(())
    if fs.revision != revision:
        server.background.request()


def workspace_edit(
    server: Server, edits: Iterable[Edit], moves: Iterable[Move] = (), created: Mapping[str, str] | None = None
) -> types.WorkspaceEdit | None:
    """New files come first and moves last, so edits name files as they are now. Call it under `retried_if_stale`.

    None if the client cannot do it, or would spoil a file.
    """
    documents, created = server.documents, created or {}
    renames = [types.RenameFile(documents.uri_on_disk(old), documents.uri_on_disk(new)) for old, new in moves]
    if (renames and not can_do(server, "rename")) or (created and not can_do(server, "create")):
        return None
    by_path: dict[str, list[Edit]] = {}
    for edit in edits:
        by_path.setdefault(edit.path, []).append(edit)
    _require_current(server, [*by_path, *created], everything=bool(renames))
    start = types.Range(types.Position(0, 0), types.Position(0, 0))
    changes = {documents.uri_on_disk(path): [types.TextEdit(start, text)] for path, text in created.items()}
    creations = [types.CreateFile(uri) for uri in changes]
    for path, own in by_path.items():
        if (text_edits := _text_edits(server, path, own)) is None:
            return None
        changes.setdefault(documents.uri_of(path), []).extend(text_edits)
    if not (renames or creations or server.capability("workspace.workspace_edit.document_changes")):
        return types.WorkspaceEdit(changes=changes)
    versions = {file.uri: file.version for file in documents.open.values()}
    edited = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, versions.get(uri)), own)
        for uri, own in changes.items()
    ]
    return types.WorkspaceEdit(document_changes=[*creations, *edited, *renames])


def obstacle(server: Server, edits: Iterable[Edit]) -> str | None:
    """Why `workspace_edit` gave nothing, if the user can do something about it."""
    from agentreads.analysis.references.file_references import can_rewrite

    for path in dict.fromkeys(edit.path for edit in edits):
        source, name = server.analysis.fs.source(path), server.analysis.project_of(path).site.short(path)
        if server.documents.is_outdated(path):
            return f"the editor holds an older text of {name}: reload it"
        if is_read_only(path) and not server.documents.showing(path):
            return f"the file {name} is read-only"
        if source and not source.is_partial and not can_rewrite(source):
            return f"the file {name} is not UTF-8: reopen it in its own encoding, and save it as UTF-8"
    return None


def greyed_out(server: Server, kind: str, withheld: Iterable[Withheld]) -> Iterator[types.CodeAction]:
    if server.capability("text_document.code_action.disabled_support"):
        for title, reason in dict.fromkeys(withheld):
            yield types.CodeAction(title, kind, disabled=types.CodeActionDisabled(f"{reason[0].upper()}{reason[1:]}."))


def _require_current(server: Server, paths: list[str], *, everything: bool) -> None:
    revision = server.analysis.fs.revision
    if everything:
        read_again(server)
    elif saved := [path for path in paths if path not in server.analysis.fs.buffers]:
        server.background.disk_changed(saved)
    if server.analysis.fs.revision != revision:
        raise _StaleError("The files keep changing on disk. Try again when they have settled.")


def _text_edits(server: Server, path: str, edits: list[Edit]) -> list[types.TextEdit] | None:
    from agentreads.analysis.references.file_references import can_rewrite

    documents, source = server.documents, server.analysis.fs.source(path)
    if source is None or not is_editable(source) or documents.is_outdated(path):
        return None
    if is_read_only(path) and not documents.showing(path):  # In a tab, the editor asks its user what to do.
        return None
    if source.text.startswith(BOM) and edits == [Edit(path, Span(0, 1), "")]:
        return _without_bom(server, path)
    if can_rewrite(source):
        return [types.TextEdit(documents.range(path, edit.span), edit.text) for edit in edits]
    shown = next((file.text for file in documents.showing(path) if file.uri == documents.uri_of(path)), None)
    # An editor that reads the file as UTF-8 saves U+FFFD, wherever the edit is.
    return None if shown is None or _UNREADABLE in shown else _in_latin_1(server, source, shown, edits)


def _without_bom(server: Server, path: str) -> list[types.TextEdit] | None:
    """No position names a BOM that the editor keeps to itself, and it writes the BOM back on saving."""
    documents = server.documents
    if not any(file.text.startswith(BOM) for file in documents.showing(path)):
        return None
    return [types.TextEdit(types.Range(types.Position(0, 0), documents.range(path, Span(1, 1)).end), "")]


def _in_latin_1(server: Server, source: Source, shown: str, edits: list[Edit]) -> list[types.TextEdit] | None:
    """The editor has read the bytes that we could not, so its text and its columns differ from ours."""
    if not all(edit.text.replace(_UNREADABLE, "").isascii() for edit in edits):
        return None
    data = spliced(source, edits)
    if data.count(_UNREADABLE.encode()) > source.data.count(_UNREADABLE.encode()):  # Text was copied from elsewhere.
        return None
    old, new = (text.replace("\r\n", "\n") for text in (shown, data.decode("latin-1")))
    start = _shared_length(old, new)
    tail = _shared_length(old[start:][::-1], new[start:][::-1])
    lines, written = LineIndex(old), new[start : len(new) - tail]
    first, last = (types.Position(*lines.position(at, server.documents.unit)) for at in (start, len(old) - tail))
    return [types.TextEdit(types.Range(first, last), written.replace("\n", "\r\n") if "\r\n" in shown else written)]


def _shared_length(one: str, other: str) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
