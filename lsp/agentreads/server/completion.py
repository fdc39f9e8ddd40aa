"""Completion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types

from agentreads.features.markup import plain
from agentreads.server.core import Server

if TYPE_CHECKING:
    from agentreads.features.completion.offer import Offer

_KINDS = {
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.Value,
    "skeleton": types.CompletionItemKind.Snippet,
}
_ITEM = "text_document.completion.completion_item"


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["@", "/", "("]))
    def on_completion(params: types.CompletionParams) -> types.CompletionList | None:
        from agentreads.features.completion import complete

        view = server.view(params.text_document.uri)
        found = view and complete(view, server.documents.offset(view.source.path, params.position))
        if view is None or found is None:
            return None
        where = server.documents.range(view.source.path, found.span)
        items = [_item(server, offer, where, rank) for rank, offer in enumerate(found.offers)]
        return types.CompletionList(items=items, is_incomplete=found.is_partial)


def _item(server: Server, offer: Offer, where: types.Range, rank: int) -> types.CompletionItem:
    is_snippet = bool(offer.snippet and server.capability(f"{_ITEM}.snippet_support"))
    item = types.CompletionItem(
        offer.label,
        kind=_KINDS[offer.kind.value],
        detail=offer.detail or None,
        sort_text=f"{rank:04}",
        filter_text=offer.matches or offer.text,
        insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
        text_edit=types.TextEdit(where, offer.snippet if is_snippet else offer.text),
    )
    if offer.detail and server.capability(f"{_ITEM}.label_details_support"):
        item.label_details = types.CompletionItemLabelDetails(description=offer.detail)
    if offer.documentation:
        has_markdown = types.MarkupKind.Markdown in (server.capability(f"{_ITEM}.documentation_format") or ())
        markup = types.MarkupContent(types.MarkupKind.Markdown, offer.documentation)
        item.documentation = markup if has_markdown else plain(offer.documentation)
    if offer.leads_on and server.client_has_views:  # The command is VS Code's own.
        item.command = types.Command("Complete the rest", "editor.action.triggerSuggest")
    return item
