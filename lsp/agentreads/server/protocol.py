"""pygls, made to answer every request."""

from __future__ import annotations

import enum
import logging
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol, default_converter


class RefusalError(JsonRpcException):
    """A request that we understand and decline. The client shows the message to its user."""

    CODE = types.LSPErrorCodes.RequestFailed.value


def is_fault(record: logging.LogRecord) -> bool:
    """A filter for the log of pygls, which gives every error that is answered a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], RefusalError))


class Answering(LanguageServerProtocol):
    """pygls stays silent on a request that it cannot read, and on one that comes after `shutdown`."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data and self.get_message_type(str(data["method"])) is None:
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        fields = message
        if not isinstance(message, dict):
            fields = {key: getattr(message, key) for key in ("id", "method", "jsonrpc") if hasattr(message, key)}
        if "id" in fields and "method" in fields and (self._shutdown or fields.get("jsonrpc") != self.VERSION):
            self._send_response(fields["id"], error=JsonRpcInvalidRequest().to_response_error())
        else:
            super().handle_message(message)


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
