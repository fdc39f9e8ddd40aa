"""Definitions, document links, references and symbols."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from agentreads.analysis.per_file.readers import FileView
from agentreads.server.core import Server

if TYPE_CHECKING:
    from agentreads.features.symbols import Symbol

_PATIENCE = 10.0  # Seconds. Typing may keep a scan from ever reaching its end.
_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))
_KINDS = {"field": types.SymbolKind.Property, "section": types.SymbolKind.String, "import": types.SymbolKind.File}


def register(server: Server) -> None:
    workspace, documents = server.analysis, server.documents
    scanned = asyncio.Event()
    server.background.after_scan.append(lambda scan: scanned.set())

    @contextlib.asynccontextmanager
    async def patient_view(uri: str) -> AsyncIterator[FileView | None]:
        """For what an editor asks of each file that it opens, and only once: that must not hold up the diagnostics."""
        if not workspace.was_scanned and not server.view(uri):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(scanned.wait(), _PATIENCE)
            workspace.current_scan()
        with documents.serving(uri):
            yield server.view(uri)

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def on_definition(params: types.DefinitionParams) -> list[types.LocationLink] | types.Location | None:
        from agentreads.analysis.references.file_references import reference_at
        from agentreads.features.navigation import reachable

        uri = params.text_document.uri
        view = server.view(uri) or (None if workspace.was_scanned else server.scanned_view(uri))
        reference = view and reference_at(reachable(view), documents.offset(view.source.path, params.position))
        if view is None or reference is None:
            return None
        target = documents.uri_of(workspace.fs.identity(reference.target))
        if server.capability("text_document.definition.link_support"):
            return [types.LocationLink(target, _TOP, _TOP, documents.range(view.source.path, reference.extent))]
        return types.Location(target, _TOP)

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    async def on_links(params: types.DocumentLinkParams) -> list[types.DocumentLink]:
        async with patient_view(params.text_document.uri) as view:
            if view is None:
                return []
            from agentreads.features.navigation import reachable

            return [
                types.DocumentLink(
                    documents.range(view.source.path, reference.extent),
                    documents.uri_of(view.fs.identity(reference.target)),
                )
                for reference in reachable(view)
            ]

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def on_references(params: types.ReferenceParams) -> list[types.Location] | None:
        from agentreads.features.navigation import references

        view = server.scanned_view(params.text_document.uri)
        if view is None:
            return None
        found = references(workspace, view, documents.offset(view.source.path, params.position))
        return [documents.location(place.path, place.span) for place in found]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    async def on_symbols(
        params: types.DocumentSymbolParams,
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        async with patient_view(params.text_document.uri) as view:
            if view is None:
                return []
            from agentreads.features.symbols import document_symbols

            path, symbols = view.source.path, document_symbols(view)
            if server.capability("text_document.document_symbol.hierarchical_document_symbol_support"):
                return [_nested(server, path, symbol) for symbol in symbols]
            return list(_flat(server, params.text_document.uri, path, symbols, None))

    @server.feature(types.WORKSPACE_SYMBOL)
    def on_workspace_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        from agentreads.features.symbols import skill_symbols

        return [
            types.SymbolInformation(
                name=name,
                kind=types.SymbolKind.Function,
                location=documents.location(path, span),
                container_name=folder,
            )
            for name, folder, path, span in skill_symbols(workspace, params.query)
        ]


def _nested(server: Server, path: str, symbol: Symbol) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=symbol.name,
        kind=_KINDS[symbol.kind.value],
        range=server.documents.range(path, symbol.span),
        selection_range=server.documents.range(path, symbol.focus),
        detail=symbol.detail or None,
        children=[_nested(server, path, child) for child in symbol.children],
    )


def _flat(
    server: Server, uri: str, path: str, symbols: list[Symbol], holder: str | None
) -> Iterator[types.SymbolInformation]:
    for symbol in symbols:
        where = types.Location(uri, server.documents.range(path, symbol.span))
        yield types.SymbolInformation(
            name=symbol.name, kind=_KINDS[symbol.kind.value], location=where, container_name=holder
        )
        yield from _flat(server, uri, path, symbol.children, symbol.name)
