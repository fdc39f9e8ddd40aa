"""The server's state, and what its handlers share."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcParseError
from pygls.lsp.server import LanguageServer

from agentreads import __version__
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.workspace import Workspace
from agentreads.server.background import Background
from agentreads.server.documents import Documents
from agentreads.server.protocol import Answering, Input, RefusalError, lenient_converter
from agentreads.server.publisher import Publisher
from agentreads.text.spans import Span

F = TypeVar("F", bound=Callable[..., Any])


class ActionRequest(NamedTuple):
    path: str
    span: Span
    params: types.CodeActionParams


class Server(LanguageServer):
    def __init__(self, source: Input) -> None:
        super().__init__(
            "agentreads",
            __version__,
            types.TextDocumentSyncKind.Full,  # pygls breaks lines where editors do not, and would misplace edits.
            protocol_cls=Answering,
            converter_factory=lenient_converter,
        )
        self.input = source
        self.analysis = Workspace()
        self.documents = Documents(self.analysis)
        self.publisher = Publisher(self.documents, self.text_document_publish_diagnostics)
        self.background = Background(self.documents, self.publisher, source, self.warn)
        # Each gives the code actions of one kind.
        self.action_providers: list[tuple[str, Callable[[ActionRequest], Iterable[types.CodeAction]]]] = []
        self.was_shut_down = False

    def feature(self, feature_name: str, options: Any = None) -> Callable[[F], F]:
        """A request about a document serves the tab that asks. A coroutine must enter `serving` itself."""
        register = super().feature(feature_name, options)
        if not feature_name.startswith("textDocument/") or feature_name.startswith("textDocument/did"):
            return register

        def decorate(handler: F) -> F:
            @wraps(handler)
            def serve(params: Any) -> Any:
                with self.documents.serving(params.text_document.uri):
                    return handler(params)

            return register(handler if inspect.iscoroutinefunction(handler) else cast(F, serve))

        return decorate

    def view(self, uri: str) -> FileView | None:
        """None for a file that no agent looks at."""
        path = self.documents.path_of(uri)
        view = self.analysis.view(path) if path else None
        return view if view and view.is_read else None

    def scanned_view(self, uri: str) -> FileView | None:
        """Waits for the scan, since only that finds out that a file is imported from another folder."""
        self.analysis.current_scan()
        return self.view(uri)

    def capability(self, dotted: str) -> Any:
        """Such as `workspace.configuration`. None if the client does not declare it."""
        value: Any = self.client_capabilities
        for name in dotted.split("."):
            value = getattr(value, name, None)
        return value

    @property
    def client_has_views(self) -> bool:
        """It shows the preview itself, and asks its user which agents they run."""
        experimental = self.capability("experimental")
        return isinstance(experimental, dict) and bool(experimental.get("agentreadsViews"))

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """To the log: a pop-up would not help the author."""
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):  # From reading the body.
            cast(Answering, self.protocol).refuse(None, JsonRpcParseError())
        if not isinstance(error, RefusalError):
            logging.getLogger("agentreads").error("%s", getattr(error, "data", None) or error)
