"""The code action that applies every safe fix in a file."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from agentreads.server.core import ActionRequest, Server
from agentreads.server.edits import workspace_edit

KIND = "source.fixAll.agentreads"


def register(server: Server) -> None:
    def actions(request: ActionRequest) -> Iterator[types.CodeAction]:
        context = request.params.context
        if not context.only and context.trigger_kind is types.CodeActionTriggerKind.Automatic:
            return  # The cursor has moved, and no light bulb shows this kind.
        if server.view(request.params.text_document.uri) is None:
            return
        from agentreads.features.fixes.fix_all import fix_all

        edits = fix_all(server.analysis, request.path)
        if edits and (edit := workspace_edit(server, edits)):
            yield types.CodeAction("Apply all safe fixes of agentreads", KIND, edit=edit)

    server.action_providers.append((KIND, actions))
