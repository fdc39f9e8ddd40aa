"""The plain text in a glob, which rules out most paths before any dialect is asked."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from agentreads.files.paths import SEP
from agentreads.text.substrings import SubstringIndex

T = TypeVar("T")

_MAX_BRACED = 500  # Past this many characters, braces give no clue.
_BRACES = r"\{([^{}\[\]()\\]*,[^{}\[\]()\\]*)\}"
_WORD = r"\.?[A-Za-z0-9_-]+(?:/\.?[A-Za-z0-9_-]+)*"


def clues(glob: str) -> list[list[str]]:
    """In any dialect, a folded path that the glob matches holds all the words of one of these lists."""
    if glob.startswith("!") or ".." in glob:
        return [[""]]
    braces = re.search(_BRACES, glob[:_MAX_BRACED])
    if braces is None:
        return [_words(glob)]
    before, after = glob[: braces.start()], glob[braces.end() :]
    return [_words(f"{before}*{option}*{after}") for option in braces[1].split(",")]


def _words(glob: str) -> list[str]:
    return [word.lower() for word in re.findall(_WORD, re.sub(r"(?s)[\[{(].*|\\.", "*", glob))] or [""]


def folded(path: str) -> str:
    return path.lower().replace(SEP, "/")


class Shortlist(Generic[T]):
    """Things with globs, found by the words that a matching path must hold."""

    def __init__(self, globs: Iterable[tuple[str, T]]) -> None:
        entries = [(words, item) for glob, item in globs for words in clues(glob)]
        self._items = [item for _, item in entries]
        self._index = SubstringIndex([words for words, _ in entries])

    def for_path(self, path: str) -> list[T]:
        """All that may match, in their order."""
        return list(dict.fromkeys([self._items[number] for number in self._index.found_in(folded(path))]))
