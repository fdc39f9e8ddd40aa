"""Where a value stands in valid JSON, by the keys and indexes that lead to it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from agentreads.text.spans import Span, line_around, text_start

Steps = tuple[str | int, ...]

_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def value_span(text: str, steps: Steps) -> Span:
    """Of the last value that the steps reach. For one of several lines, the first of them."""
    start = _next(text, text_start(text))
    for step in steps:
        inner = _places(text, start).get(step)
        if inner is None:
            break
        start = inner
    return Span(start, min(_DECODER.raw_decode(text, start)[1], line_around(text, start).end))


@lru_cache(maxsize=16)  # A marketplace may have the same slip in each of its entries.
def _places(text: str, start: int) -> dict[str | int, int]:
    return dict(_members(text, start))


def _members(text: str, start: int) -> Iterator[tuple[str | int, int]]:
    """Each key or index of the value at `start`, with where its own value starts."""
    if text[start] not in "[{":
        return
    offset, index = _next(text, start + 1), 0
    while text[offset] not in "]}":
        step: str | int = index
        if text[start] == "{":
            step, end = _DECODER.raw_decode(text, offset)
            offset = _next(text, end)
        yield step, offset
        offset, index = _next(text, _DECODER.raw_decode(text, offset)[1]), index + 1


def _next(text: str, offset: int) -> int:
    between = _BETWEEN.match(text, offset)
    return between.end() if between else offset
