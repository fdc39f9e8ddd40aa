"""Keeps the loader of an agent that is not in use out of start-up."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any


def deferred(module: str, name: str) -> Callable[..., Any]:
    """The function of that name. Its module is imported at the first call."""
    return lambda *arguments: getattr(import_module(module), name)(*arguments)
