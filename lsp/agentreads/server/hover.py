"""Hovers."""

from __future__ import annotations

from lsprotocol import types

from agentreads.analysis.projects.layout import settings_format
from agentreads.features.hover import hover
from agentreads.features.markup import plain
from agentreads.server.core import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        path = server.documents.path_of(params.text_document.uri)
        # No agent is given its own settings, but they may hold globs.
        view = server.analysis.view(path) if path and settings_format(path) else server.view(params.text_document.uri)
        if view is None:
            return None
        found = hover(view, server.documents.offset(view.source.path, params.position))
        if found is None:
            return None
        formats = server.capability("text_document.hover.content_format") or [types.MarkupKind.Markdown]
        if types.MarkupKind.Markdown in formats:
            content = types.MarkupContent(types.MarkupKind.Markdown, found.markdown)
        else:
            content = types.MarkupContent(types.MarkupKind.PlainText, plain(found.markdown))
        return types.Hover(content, server.documents.range(view.source.path, found.span))
