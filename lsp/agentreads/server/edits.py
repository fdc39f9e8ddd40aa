"""Our edits and moves, as a workspace edit."""

from __future__ import annotations

from collections.abc import Iterable

from lsprotocol import types

from agentreads.model.finding import Move
from agentreads.server.core import Server
from agentreads.text.spans import Edit


def workspace_edit(server: Server, edits: Iterable[Edit], moves: Iterable[Move] = ()) -> types.WorkspaceEdit | None:
    """Edits come first, and name files as they are before any move. None if the client cannot move files."""
    documents = server.documents
    changes: dict[str, list[types.TextEdit]] = {}
    for edit in edits:
        text_edit = types.TextEdit(documents.range(edit.path, edit.span), edit.text)
        changes.setdefault(documents.uri_of(edit.path), []).append(text_edit)
    renames = [types.RenameFile(documents.uri_on_disk(old), documents.uri_on_disk(new)) for old, new in moves]
    if not renames:
        return types.WorkspaceEdit(changes=changes)
    if types.ResourceOperationKind.Rename not in (
        server.capability("workspace.workspace_edit.resource_operations") or ()
    ):
        return None
    versions = {uri: file.version for uri, file in documents.open.items()}
    edited = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, versions.get(uri)), own)
        for uri, own in changes.items()
    ]
    return types.WorkspaceEdit(document_changes=[*edited, *renames])
