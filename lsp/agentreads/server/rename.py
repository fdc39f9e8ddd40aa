"""Renaming, and following the editor's own moves of files and folders."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types

from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Move
from agentreads.server.core import Server
from agentreads.server.documents import path_of
from agentreads.server.edits import workspace_edit
from agentreads.server.protocol import RefusalError
from agentreads.text.spans import Edit, apply_edits
from agentreads.text.wording import listed

_AT_ONCE = 10.0  # Seconds in which a client applies a rename that it does not preview.
_MAX_NAMED = 3
_CANNOT_MOVE = "This rename moves a file or a folder, and this editor does not let a language server do that."


class Promise(NamedTuple):
    """A move that our own edit makes. Its client may ask what the move needs, and the edit holds all that already."""

    moves: Sequence[Move]
    made_at: float
    path: str  # Where the rename was asked for.
    text: str | None  # Of that file after the edit, if the edit changes it.

    def covers(self, fs: Snapshot, move: Move, now: float) -> bool:
        """Later, with the text unchanged, the user has dropped our edit and is moving the file by hand."""
        return move in self.moves and (now - self.made_at < _AT_ONCE or fs.text(self.path) == self.text)


def register(server: Server) -> None:
    workspace, documents = server.analysis, server.documents
    promises: list[Promise] = []
    anything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
    )

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def on_prepare(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        from agentreads.features.rename import subject_at

        view = server.scanned_view(params.text_document.uri)
        subject = view and subject_at(view, documents.offset(view.source.path, params.position))
        if view is None or subject is None:
            return None
        return types.PrepareRenamePlaceholder(documents.range(view.source.path, subject.span), subject.current)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def on_rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        from agentreads.features.rename import RefusedError, rename

        view = server.scanned_view(params.text_document.uri)
        if view is None:
            return None
        path = view.source.path
        try:
            renaming = rename(workspace, view, documents.offset(path, params.position), params.new_name)
        except RefusedError as error:
            raise RefusalError(str(error)) from None
        if renaming is None:
            return None
        edit = workspace_edit(server, *renaming)
        if edit is None:
            raise RefusalError(_CANNOT_MOVE)
        own: list[Edit] = [each for each in renaming.edits if each.path == path]
        text = apply_edits(view.source.text, own) if own else None
        promises[:] = [Promise(renaming.moves, time.monotonic(), path, text)]
        _warn_of_links(server, renaming.moves)
        return edit

    @server.feature(types.WORKSPACE_WILL_RENAME_FILES, anything)
    def will_move(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        from agentreads.features.moves import edits_for_moves

        asked = _moves(params)
        server.background.disk_changed(move.old for move in asked)  # It may be newer than the last news of the disk.
        now = time.monotonic()
        moves = [move for move in asked if not any(promise.covers(workspace.fs, move, now) for promise in promises)]
        promises.clear()
        edits = edits_for_moves(workspace, moves) if moves else []
        _warn_of_links(server, moves)
        return workspace_edit(server, edits) if edits else None

    @server.feature(types.WORKSPACE_DID_RENAME_FILES, anything)
    def did_move(params: types.RenameFilesParams) -> None:
        promises.clear()
        server.background.disk_changed(end for move in _moves(params) for end in move)


def _moves(params: types.RenameFilesParams) -> list[Move]:
    ends = ((path_of(file.old_uri), path_of(file.new_uri)) for file in params.files)
    return [Move(old, new) for old, new in ends if old and new and old != new]


def _warn_of_links(server: Server, moves: Sequence[Move]) -> None:
    from agentreads.features.moves import broken_links

    links = broken_links(server.analysis, moves) if moves else []
    names = [server.analysis.project_of(link).site.short(link) for link in links[:_MAX_NAMED]]
    if len(links) > len(names):
        names.append(f"{len(links) - len(names)} more")
    if links:
        what = "link" if len(links) == 1 else "links"
        server.warn(f"This move breaks the symbolic {what} {listed(names)}, which an editor cannot update.")
