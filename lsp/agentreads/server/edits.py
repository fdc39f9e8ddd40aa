"""Our edits, moves and new files, as a workspace edit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from lsprotocol import types

from agentreads.model.finding import Move
from agentreads.server.core import Server
from agentreads.text.spans import Edit


def can_do(server: Server, operation: str) -> bool:
    """Whether an edit may `create` or `rename` a file in this client."""
    return operation in (server.capability("workspace.workspace_edit.resource_operations") or ())


def workspace_edit(
    server: Server, edits: Iterable[Edit], moves: Iterable[Move] = (), created: Mapping[str, str] | None = None
) -> types.WorkspaceEdit | None:
    """New files come first and moves last, so edits name files as they are now. None if the client cannot do it."""
    documents = server.documents
    changes: dict[str, list[types.TextEdit]] = {}
    creations = []
    for path, text in (created or {}).items():
        creations.append(types.CreateFile(uri := documents.uri_on_disk(path)))
        changes[uri] = [types.TextEdit(types.Range(types.Position(0, 0), types.Position(0, 0)), text)]
    for edit in edits:
        text_edit = types.TextEdit(documents.range(edit.path, edit.span), edit.text)
        changes.setdefault(documents.uri_of(edit.path), []).append(text_edit)
    renames = [types.RenameFile(documents.uri_on_disk(old), documents.uri_on_disk(new)) for old, new in moves]
    if not renames and not creations:
        return types.WorkspaceEdit(changes=changes)
    if (renames and not can_do(server, "rename")) or (creations and not can_do(server, "create")):
        return None
    versions = {uri: file.version for uri, file in documents.open.items()}
    edited = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, versions.get(uri)), own)
        for uri, own in changes.items()
    ]
    return types.WorkspaceEdit(document_changes=[*creations, *edited, *renames])
