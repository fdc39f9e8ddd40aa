"""The code actions that move text between files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from lsprotocol import types

from agentreads.analysis.per_file.readers import FileView
from agentreads.model.finding import Fix, Withheld
from agentreads.server.core import ActionRequest, Server
from agentreads.server.edits import can_do, greyed_out, obstacle, workspace_edit

_EXTRACT = types.CodeActionKind.RefactorExtract.value
_INLINE = types.CodeActionKind.RefactorInline.value


def register(server: Server) -> None:
    # A request comes with each move of the cursor, and most moves stay on the same heading or import.
    last: dict[object, list[Fix | Withheld]] = {}

    def remembered(view: FileView, place: object, compute: Callable[[], list[Fix | Withheld]]) -> list[Fix | Withheld]:
        key = (server.analysis.fs.revision, view.project, view.source, place)
        if key not in last:
            last.clear()
            last[key] = compute()
        return last[key]

    def actions(kind: str, offers: list[Fix | Withheld]) -> Iterator[types.CodeAction]:
        for offer in offers:
            if isinstance(offer, Withheld):
                yield from greyed_out(server, kind, [offer])
            elif edit := workspace_edit(server, offer.edits, (), dict(offer.creates)):
                yield types.CodeAction(offer.title, kind, edit=edit)
            elif reason := obstacle(server, offer.edits):
                yield from greyed_out(server, kind, [Withheld(offer.title, reason)])

    def extract(request: ActionRequest) -> Iterable[types.CodeAction]:
        view = server.view(request.params.text_document.uri) if can_do(server, "create") else None
        if view is None:
            return ()
        from agentreads.features.refactors import extractions, section_at

        section = section_at(view, request.span.start)
        # In a section's body, only a user who asks for refactors wants to hear of them.
        if section is None or not (request.params.context.only or request.span.start <= section.heading.end):
            return ()
        return actions(_EXTRACT, remembered(view, section, lambda: extractions(server.analysis, view, section)))

    def inline(request: ActionRequest) -> Iterable[types.CodeAction]:
        view = server.view(request.params.text_document.uri)
        if view is None:
            return ()
        from agentreads.features.refactors import import_at, inlinings

        item = import_at(view, request.span.start)
        if item is None:
            return ()
        return actions(_INLINE, remembered(view, item.token, lambda: inlinings(server.analysis, view, item)))

    server.action_providers += [(_EXTRACT, extract), (_INLINE, inline)]
