"""Comparing texts line by line, to the letter."""

from __future__ import annotations

from functools import lru_cache

from agentreads.text.spans import BOM


@lru_cache(maxsize=128)
def stripped_lines(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, text.removeprefix(BOM).splitlines()))


def lines_apart(text: str, other: str) -> list[str]:
    """Most lines are the same to the letter, and those cost nothing."""
    return list(stripped_lines(text) - stripped_lines(other))
