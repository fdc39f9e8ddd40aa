"""Renaming, and following the editor's own moves of files and folders."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types

from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Move
from agentreads.server.core import Server
from agentreads.server.edits import read_again, retried_if_stale, workspace_edit
from agentreads.server.protocol import RefusalError
from agentreads.server.uris import new_path_of, path_of
from agentreads.text.spans import Edit, apply_edits
from agentreads.text.wording import listed

if TYPE_CHECKING:
    from agentreads.features.renaming.moves import Plan

_AT_ONCE = 10.0  # Seconds in which a client applies a rename that it does not preview.
_CANNOT_MOVE = "This rename moves a file or a folder, and this editor does not let a language server do that."


class PendingMove(NamedTuple):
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
    pending: list[PendingMove] = []
    anything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
    )

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def on_prepare(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        from agentreads.features.renaming.rename import renamable_at

        view = server.scanned_view(params.text_document.uri)
        renamable = view and renamable_at(view, documents.offset(view.source.path, params.position))
        if view is None or renamable is None:
            return None
        return types.PrepareRenamePlaceholder(documents.range(view.source.path, renamable.span), renamable.current)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def on_rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        read_again(server)
        return retried_if_stale(server, lambda: renamed(params))

    def renamed(params: types.RenameParams) -> types.WorkspaceEdit | None:
        from agentreads.features.renaming.rename import RenameError, rename

        view = server.scanned_view(params.text_document.uri)
        if view is None:
            return None
        path = view.source.path
        try:
            renaming = rename(workspace, view, documents.offset(path, params.position), params.new_name)
        except RenameError as error:
            raise RefusalError(str(error)) from None
        if renaming is None:
            return None
        edit = workspace_edit(server, renaming.edits, renaming.moves)
        if edit is None:
            raise RefusalError(_outdated_tabs(server, renaming.edits) or _CANNOT_MOVE)
        own: list[Edit] = [each for each in renaming.edits if each.path == path]
        text = apply_edits(view.source.text, own) if own else None
        pending[:] = [PendingMove(renaming.moves, time.monotonic(), path, text)]
        _warn(server, renaming)
        return edit

    @server.feature(types.WORKSPACE_WILL_RENAME_FILES, anything)
    def will_move(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        read_again(server)
        now = time.monotonic()
        moves = [
            m for m in _moves(workspace.fs, params) if not any(each.covers(workspace.fs, m, now) for each in pending)
        ]
        pending.clear()
        return retried_if_stale(server, lambda: follow(moves)) if moves else None

    def follow(moves: list[Move]) -> types.WorkspaceEdit | None:
        from agentreads.features.renaming.moves import plan_moves, tried

        plan = tried(workspace, plan_moves(workspace, moves))
        edits = [edit for edit in plan.edits if not documents.is_outdated(edit.path)]
        edit = workspace_edit(server, edits) if edits else None
        outdated = _outdated_tabs(server, plan.edits)
        _warn(server, plan, f"{outdated} Its paths to what was moved were not updated." if outdated else "")
        return edit

    @server.feature(types.WORKSPACE_DID_RENAME_FILES, anything)
    def did_move(params: types.RenameFilesParams) -> None:
        pending.clear()
        uris = [uri for file in params.files for uri in (file.old_uri, file.new_uri)]
        server.background.disk_changed(filter(None, [path_of(uri, workspace.fs.spellings) for uri in uris]))


def _outdated_tabs(server: Server, edits: Sequence[Edit]) -> str | None:
    paths = [path for path in dict.fromkeys(edit.path for edit in edits) if server.documents.is_outdated(path)]
    names = [server.analysis.project_of(path).site.short(path) for path in paths]
    return f"The editor holds an older text of {listed(names)}: reload it." if names else None


def _moves(fs: Snapshot, params: types.RenameFilesParams) -> list[Move]:
    ends = ((path_of(file.old_uri, fs.spellings), new_path_of(file.new_uri, fs.spellings)) for file in params.files)
    return [Move(old, new) for old, new in ends if old and new and old != new]


def _warn(server: Server, plan: Plan, more: str = "") -> None:
    from agentreads.features.renaming.move_warning import move_warning

    if message := f"{move_warning(server.analysis, plan)} {more}".strip():
        server.warn(message)
