"""The code actions that move text between files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from agentreads.server.core import ActionRequest, Server
from agentreads.server.edits import can_do, workspace_edit

if TYPE_CHECKING:
    from agentreads.features.refactors.change import Change

_EXTRACT = types.CodeActionKind.RefactorExtract.value
_INLINE = types.CodeActionKind.RefactorInline.value


def register(server: Server) -> None:
    # A request comes with each move of the cursor, and most moves stay on the same heading or import.
    last: dict[object, list[Change]] = {}

    def actions(kind: str, changes: Iterable[Change]) -> Iterator[types.CodeAction]:
        for change in changes:
            yield types.CodeAction(change.title, kind, edit=workspace_edit(server, change.edits, (), change.created))

    def extract(request: ActionRequest) -> Iterable[types.CodeAction]:
        view = server.view(request.params.text_document.uri) if can_do(server, "create") else None
        if view is None:
            return ()
        from agentreads.features.refactors import can_refactor, extractions, section_at

        section = section_at(view, request.span.start) if can_refactor(view) else None
        # In a section's body, only a user who asks for refactors wants to hear of them.
        if section is None or not (request.params.context.only or request.span.start <= section.heading.end):
            return ()
        key = (server.analysis.fs.revision, view.project, view.source, section)
        if key not in last:
            last.clear()
            last[key] = extractions(view, section)
        return actions(_EXTRACT, last[key])

    def inline(request: ActionRequest) -> Iterable[types.CodeAction]:
        view = server.view(request.params.text_document.uri)
        if view is None:
            return ()
        from agentreads.features.refactors import can_refactor, import_at, inlinings

        item = import_at(view, request.span.start) if can_refactor(view) else None
        if item is None:
            return ()
        key = (server.analysis.fs.revision, view.project, view.source, item.token)
        if key not in last:
            last.clear()
            last[key] = inlinings(view, item)
        return actions(_INLINE, last[key])

    server.action_providers += [(_EXTRACT, extract), (_INLINE, inline)]
