"""The plain text in a glob, which rules out most paths before any dialect is asked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Generic, TypeVar

from agentreads.files.paths import SEP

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
    """Things with globs, each filed under the word that tells it best from the others."""

    def __init__(self, globs: Iterable[tuple[str, T]]) -> None:
        entries = [(words, item) for glob, item in globs for words in clues(glob)]
        uses = Counter(word for words, _ in entries for word in words)
        self._filed = [(min(words, key=lambda word: (uses[word], -len(word))), item) for words, item in entries]

    def for_path(self, path: str) -> list[T]:
        """All that may match, in their order."""
        text = folded(path)
        return list(dict.fromkeys([item for word, item in self._filed if word in text]))
