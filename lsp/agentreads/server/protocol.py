"""pygls, made to answer every request."""

from __future__ import annotations

import enum
import logging
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol, default_converter
from pygls.protocol.language_server import lsp_method


class RefusalError(JsonRpcException):
    """A request that we understand and decline. The client shows the message to its user."""

    CODE = types.LSPErrorCodes.RequestFailed.value


def is_unexpected(record: logging.LogRecord) -> bool:
    """A filter for the log of pygls, which gives every error that is answered a traceback."""
    if str(record.msg).startswith("Unable to deserialize"):  # The error that follows it is logged.
        return False
    return not (record.exc_info and isinstance(record.exc_info[1], RefusalError | JsonRpcInvalidParams))


class Answering(LanguageServerProtocol):
    """pygls stays silent on a request that it cannot read or that follows `shutdown`, and serves one too early."""

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        """Straight to our handler. pygls's own copy of the text is unused, and unknown under `c:` if opened as `C:`."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" not in data:
            return data
        method = data.get("method", "")
        is_request = "id" in data and "method" in data
        known = self.get_message_type(method) if isinstance(method, str) else None
        if not isinstance(method, str) or (is_request and known and not hasattr(known, "id")):
            return {key: data[key] for key in ("id", "method") if key in data}  # Refused below.
        if method and known is None:
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            error.data = f"The params of {method} cannot be read." if method else "A response cannot be read."
            if is_request:
                self.refuse(data["id"], error)
            raise

    def handle_message(self, message: Any) -> None:
        fields = message
        if not isinstance(message, dict):
            fields = {key: getattr(message, key) for key in ("id", "method", "jsonrpc") if hasattr(message, key)}
        error = self._objection(fields)
        if error is None:
            super().handle_message(message)
            # pygls keeps a record of every notification that it has handled, so memory would grow with each keystroke.
            for key in [key for key, future in self._request_futures.items() if future.done()]:
                del self._request_futures[key]
        elif not fields or ("id" in fields and "method" in fields):
            self.refuse(fields.get("id"), error)

    def refuse(self, request: Any, error: JsonRpcException) -> None:
        """`request` is its id, or None if that cannot be told."""
        details = self._converter.unstructure(error.to_response_error())
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": details})

    def _objection(self, fields: dict[str, Any]) -> JsonRpcException | None:
        method = fields.get("method")
        if fields.get("jsonrpc") != self.VERSION:
            return JsonRpcInvalidRequest()
        if method in (None, types.EXIT):
            return None
        if self._workspace is None:
            return None if method == types.INITIALIZE else JsonRpcServerNotInitialized()
        return JsonRpcInvalidRequest() if self._shutdown or method == types.INITIALIZE else None


def lenient_converter() -> Any:
    """A number that our version of the protocol does not know must not cost the whole message."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(types).values():
        if isinstance(kind, enum.EnumType):
            converter.register_structure_hook(kind, _member_or_value)
    return converter


def _member_or_value(value: object, kind: type[enum.Enum]) -> object:
    return next((member for member in kind if member.value == value), value)


class Input:
    """Standard input, telling when a message is on its way, so that work in the background can stand aside."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.is_arriving = False

    def readline(self) -> bytes:
        self.is_arriving = False
        line = self._stream.readline()
        self.is_arriving = True
        return line

    def read(self, size: int) -> bytes:
        return self._stream.read(size)
