"""Inlay hints and the code lenses."""

from __future__ import annotations

from lsprotocol import types

from agentreads.analysis.workspace import Scan
from agentreads.model.agent import Agent
from agentreads.server import preview_file
from agentreads.server.core import Server
from agentreads.text.spans import Span, first_line


def register(server: Server) -> None:
    documents = server.documents

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def on_inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint]:
        view = server.view(params.text_document.uri)
        if view is None:
            return []
        from agentreads.features.costs import import_costs

        path = view.source.path
        shown = documents.span(path, params.range)
        return [
            types.InlayHint(documents.range(path, span).end, label, tooltip=explanation, padding_left=True)
            for span, label, explanation in import_costs(view)
            if shown.touches(Span(span.end, span.end))
        ]

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def on_code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        view = server.view(params.text_document.uri)
        if view is None:
            return []
        from agentreads.features.activation import when_it_loads
        from agentreads.features.costs import budget

        top, uri = documents.range(view.source.path, first_line(view.source.text)), params.text_document.uri
        lenses = filter(None, (when_it_loads(view), budget(view)))
        return [types.CodeLens(top, _preview_command(server, text, uri, agent)) for text, agent in lenses]

    def refresh(scan: Scan) -> None:
        """A change in one file alters the figures of the files that import it."""
        if documents.open and server.capability("workspace.inlay_hint.refresh_support"):
            server.workspace_inlay_hint_refresh(None)
        if documents.open and server.capability("workspace.code_lens.refresh_support"):
            server.workspace_code_lens_refresh(None)

    server.background.after_scan.append(refresh)


def _preview_command(server: Server, title: str, uri: str, agent: Agent) -> types.Command:
    if server.client_has_views:
        return types.Command(title, "agentreads.showPreview")
    if server.capability("window.show_document.support"):
        return types.Command(title, preview_file.COMMAND, arguments=[uri, agent.name])
    return types.Command(title, "")
