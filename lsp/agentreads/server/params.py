"""The params of our own requests, which pygls passes on unchecked."""

from __future__ import annotations

from pygls.exceptions import JsonRpcInvalidParams


def text_param(params: object, name: str) -> str | None:
    value = getattr(params, name, None)
    if value is not None and not isinstance(value, str):
        raise JsonRpcInvalidParams(f"`{name}` must be a string.")
    return value


def flag_param(params: object, name: str) -> bool:
    value = getattr(params, name, None)
    if value is not None and not isinstance(value, bool):
        raise JsonRpcInvalidParams(f"`{name}` must be true or false.")
    return bool(value)
