"""Stretches of a text that read the same by themselves as in the whole.

Parsing a whole file to judge one `@path` would be most of the cost of a check. A word at the margin, after a blank line
and outside a fence, starts afresh in any Markdown. From the first doubtful fence or HTML on, all is one chunk.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

from agentreads.text.regex import regex
from agentreads.text.spans import Span

_FRESH_START = regex(r"\n\r?\n(?=[A-Za-z#@])")
_FENCE_OR_HTML = regex(r"\n( {0,3})(?:(```++|~~~++)([^\r\n]*+)|<)")


class Chunks:
    def __init__(self, text: str, start: int) -> None:
        self._edges = [start, *_fresh_starts(text, start), len(text)]

    def around(self, offset: int) -> Span:
        index = min(max(1, bisect_right(self._edges, offset)), len(self._edges) - 1)
        return Span(self._edges[index - 1], self._edges[index])


@lru_cache(maxsize=4)  # Two readers of Markdown ask about each file in turn.
def _fresh_starts(text: str, start: int) -> list[int]:
    # A link definition changes how brackets read everywhere.
    if "]:" in text or ("\r" in text and text.count("\r") != text.count("\r\n")):
        return []
    body = "\n" + text[start:]
    outside = [0]  # Where each stretch outside fences starts and ends.
    open_mark = ""
    for found in _FENCE_OR_HTML.finditer(body):
        indentation, mark, rest = found.groups()
        if open_mark and not mark:
            continue
        is_certain = mark and not indentation and ("`" not in rest if not open_mark else mark == open_mark and not rest)
        if is_certain or not open_mark:
            outside.append(found.start())
        if not is_certain:
            break
        open_mark = "" if open_mark else mark
    stretches = zip(outside[::2], [*outside[1::2], len(body)], strict=False)
    return [fresh.end() + start - 1 for a, b in stretches for fresh in _FRESH_START.finditer(body, a, b)]
