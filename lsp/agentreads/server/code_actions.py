"""Code actions: the request, and the quick fixes. Other modules add providers, so this one registers last."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from lsprotocol import types

from agentreads.features.diagnostics import own_diagnostics
from agentreads.features.fixes.quick_fixes import quick_fixes
from agentreads.model.finding import Withheld
from agentreads.server.core import ActionRequest, Server
from agentreads.server.edits import can_do, greyed_out, obstacle, retried_if_stale, workspace_edit
from agentreads.server.publisher import to_lsp

_NO_LINKS = "an editor cannot make a symbolic link: run agentreads check --fix --unsafe-fixes"


def register(server: Server) -> None:
    server.action_providers.insert(0, (types.CodeActionKind.QuickFix.value, partial(_quick_fixes, server)))
    kinds = list(dict.fromkeys(kind for kind, _ in server.action_providers))

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=kinds))
    def on_code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        path = server.documents.path_of(params.text_document.uri)
        if path is None:
            return []
        request = ActionRequest(path, server.documents.span(path, params.range), params)
        only = [f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ()]
        providers = [
            provide for kind, provide in server.action_providers if not only or f"{kind}.".startswith(tuple(only))
        ]
        return retried_if_stale(server, lambda: [action for provide in providers for action in provide(request)])


def _quick_fixes(server: Server, request: ActionRequest) -> Iterator[types.CodeAction]:
    paths = (request.path, server.analysis.fs.identity(request.path))
    fixes, withheld = quick_fixes(server.analysis, request.path, request.span, can_create=can_do(server, "create"))
    offered = set()
    for finding, fix in fixes:
        if fix.links:
            withheld.append(Withheld(fix.title, _NO_LINKS))
        elif fix not in offered and (edit := workspace_edit(server, fix.edits, fix.moves, dict(fix.creates))):
            offered.add(fix)
            diagnostics = own_diagnostics([finding])[finding.path]
            yield types.CodeAction(
                fix.title,
                types.CodeActionKind.QuickFix,
                to_lsp(server.documents, finding.path, diagnostics) if finding.path in paths else None,
                is_preferred=fix in finding.fixes[:1],
                edit=edit,
            )
        elif fix not in offered and (reason := obstacle(server, fix.edits)):
            withheld.append(Withheld(fix.title, reason))
    yield from greyed_out(server, types.CodeActionKind.QuickFix.value, withheld)
