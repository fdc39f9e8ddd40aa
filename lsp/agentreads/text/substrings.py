"""Which of many words occur in a text, at a cost that does not grow with their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

_GRAM = 4
_FEW = 32  # Up to so many, trying each is quicker.


class SubstringIndex:
    """Each entry is some words that must all occur. It is filed under its rarest n-gram."""

    def __init__(self, entries: Sequence[Sequence[str]]) -> None:
        self._entries = entries
        self._by_gram: dict[str, list[int]] = {}
        self._unfiled: list[int] = []
        grams = [[gram for word in words for gram in _grams(word)] if len(entries) > _FEW else [] for words in entries]
        uses = Counter(gram for own in grams for gram in own)
        for number, own in enumerate(grams):
            (self._by_gram.setdefault(min(own, key=uses.__getitem__), []) if own else self._unfiled).append(number)

    def found_in(self, text: str) -> list[int]:
        """The positions of the entries, in order."""
        numbers = self._unfiled
        if self._by_gram:
            shared = self._by_gram.keys() & _grams(text)
            numbers = sorted([*numbers, *(number for gram in shared for number in self._by_gram[gram])])
        return [number for number in numbers if all(map(text.__contains__, self._entries[number]))]


def _grams(text: str) -> list[str]:
    return [text[start : start + _GRAM] for start in range(len(text) - _GRAM + 1)]
