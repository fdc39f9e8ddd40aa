"""Inlay hints, the code lenses, and the request `agentreads/cost`, as docs/cost.md describes it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lsprotocol import types

from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.workspace import Scan
from agentreads.features.views.focus import Focus, focus_on, is_foreign
from agentreads.model.agent import Agent
from agentreads.server import preview_file
from agentreads.server.core import Server
from agentreads.server.pacing import in_slices
from agentreads.server.params import flag_param, text_param
from agentreads.text.spans import Span, first_line


def register(server: Server) -> None:
    documents = server.documents

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def on_inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint]:
        view = server.view(params.text_document.uri)
        if view is None:
            return []
        from agentreads.features.lenses.costs import import_costs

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
        from agentreads.features.lenses.activation import when_it_loads
        from agentreads.features.lenses.costs import budget

        top, uri = documents.range(view.source.path, first_line(view.source.text)), params.text_document.uri
        loading, filling = when_it_loads(view), budget(view)
        commands = [_preview_command(server, uri, *loading)] if loading else []
        commands += [_preview_command(server, uri, *filling)] if filling else []
        return [types.CodeLens(top, command) for command in commands]

    @server.feature("agentreads/cost")
    async def on_cost(params: Any) -> dict[str, Any] | None:
        workspace, uri = server.analysis, text_param(params, "uri")
        from_root = flag_param(params, "fromRoot")
        path = documents.path_of(uri) if uri else next(iter((*workspace.folders, *workspace.open)), None)
        return await _cost(server, path, from_root) if path else None

    def refresh(scan: Scan) -> None:
        """A change in one file alters the figures of the files that import it."""
        if documents.open and server.capability("workspace.inlay_hint.refresh_support"):
            server.workspace_inlay_hint_refresh(None)
        if documents.open and server.capability("workspace.code_lens.refresh_support"):
            server.workspace_code_lens_refresh(None)

    server.background.after_scan.append(refresh)


async def _cost(server: Server, path: str, from_root: bool) -> dict[str, Any] | None:
    """The slow part runs in slices, and leaves its results in the snapshot. A change meanwhile starts it again."""
    workspace = server.analysis
    with workspace.on_this_machine():
        if is_foreign(workspace, focus_on(workspace, path)):
            return None
    while not await _is_prepared(server, path, from_root):
        pass
    with workspace.on_this_machine():
        focus = focus_on(workspace, path)
        return _rankings(server, focus, focus.start_folder(from_root))


async def _is_prepared(server: Server, path: str, from_root: bool) -> bool:
    workspace = server.analysis
    with workspace.on_this_machine():
        focus = focus_on(workspace, path)
    revision = workspace.fs.revision
    await in_slices(
        _preparing(focus, focus.start_folder(from_root)), server.input, lambda: workspace.fs.revision != revision
    )
    return workspace.fs.revision == revision


def _preparing(focus: Focus, folder: str) -> Iterator[None]:
    from agentreads.analysis.cost.ranking import ranking
    from agentreads.analysis.cost.reads import search

    for agent in focus.agents:
        with suppress(Exception):  # The answer meets it again, and reports it.
            started = focus.started(agent, folder)
            yield from (None for _ in search(focus.fs, focus.project, agent, started))
            ranking(focus.fs, focus.project, agent, focus.project.launch(folder))
        yield


def _rankings(server: Server, focus: Focus, folder: str) -> dict[str, Any]:
    from agentreads.analysis.cost.ranking import ranking
    from agentreads.features.cost.side_bar import Item, cost_list, summary

    def as_json(item: Item) -> dict[str, Any]:
        kind, label, description, tooltip, tokens, target, detail, running_share = item
        place = {"uri": server.documents.uri_of(target.path), "line": target.line} if target else None
        words = {"kind": kind, "label": label, "description": description, "tooltip": tooltip, "detail": detail}
        return words | {"tokens": tokens, "runningShare": running_share, "target": place}

    project = focus.project
    launch, budget = project.launch(folder), project.site.token_budget
    loads = [
        {
            "agent": agent.name,
            "title": agent.title,
            "inUse": agent.name in focus.in_use,
            "tokens": ranked.tokens,
            "budget": budget,
            "summary": summary(ranked, budget),
            "groups": [
                {"kind": kind.value, "label": label, "description": description, "items": list(map(as_json, items))}
                for kind, label, description, items in cost_list(ranked)
            ],
        }
        for agent, ranked in for_each_agent(focus.agents, lambda agent: ranking(focus.fs, project, agent, launch))
    ]
    return {"folder": {"uri": server.documents.uri_on_disk(folder), "name": focus.folder_name(folder)}, "loads": loads}


def _preview_command(server: Server, uri: str, title: str, agent: Agent, is_cut: bool = False) -> types.Command:
    if server.client_has_views:
        return types.Command(title, "agentreads.showPreview", arguments=[{"agent": agent.name, "atCut": is_cut}])
    if server.capability("window.show_document.support"):
        return types.Command(title, preview_file.COMMAND, arguments=[uri, agent.name])
    return types.Command(title, "")
