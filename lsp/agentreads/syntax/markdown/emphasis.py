"""Which `*` and `_` are emphasis, by CommonMark's rules for delimiter runs."""

from __future__ import annotations

import unicodedata

from agentreads.text.spans import Span


class Delimiter:
    __slots__ = ("can_close", "can_open", "end", "length", "mark", "start")

    def __init__(self, mark: str, start: int, end: int, can_open: bool, can_close: bool) -> None:
        self.mark = mark
        self.start = start
        self.end = end
        self.length = end - start
        self.can_open = can_open
        self.can_close = can_close


def delimiter_at(text: str, start: int, end: int) -> Delimiter:
    before, after = text[start - 1] if start else " ", text[end : end + 1] or " "
    mark_before, mark_after = _is_punctuation(before), _is_punctuation(after)
    left = not after.isspace() and (not mark_after or before.isspace() or mark_before)
    right = not before.isspace() and (not mark_before or after.isspace() or mark_after)
    if text[start] == "_":
        left, right = left and (not right or mark_before), right and (not left or mark_after)
    return Delimiter(text[start], start, end, left, right)


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def pair_delimiters(delimiters: list[Delimiter]) -> list[Span]:
    """The marks that open or close emphasis."""
    marks = []
    openers: list[Delimiter] = []
    floors: dict[tuple[str, bool, int], int] = {}  # No opener for this kind of closer starts before that offset.
    for closer in delimiters:
        kind = (closer.mark, closer.can_open, closer.length % 3)
        while closer.can_close and closer.start < closer.end:
            index = len(openers) - 1
            floor = floors.get(kind, 0)
            while index >= 0 and openers[index].start >= floor and not _pairs(openers[index], closer):
                index -= 1
            if index < 0 or openers[index].start < floor:
                floors[kind] = closer.start
                break
            opener = openers[index]
            used = min(2, opener.end - opener.start, closer.end - closer.start)
            marks += [Span(opener.end - used, opener.end), Span(closer.start, closer.start + used)]
            opener.end -= used
            closer.start += used
            del openers[index + (opener.start < opener.end) :]
        if closer.can_open and closer.start < closer.end:
            openers.append(closer)
    return marks


def _pairs(opener: Delimiter, closer: Delimiter) -> bool:
    if opener.mark != closer.mark:
        return False
    either_way = opener.can_close or closer.can_open
    return not (either_way and (opener.length + closer.length) % 3 == 0 and closer.length % 3)
