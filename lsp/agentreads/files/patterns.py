"""Lists of patterns in the syntax of `.gitignore`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.text.substrings import SubstringIndex

_MAX_PATTERN = 4096  # No path is longer.
_CROWDED = 32  # Rules that are filed under one text.
# Only git's own reading can tell where a bracket ends, unless it is a plain one.
_WILDCARDS = re.compile(r"\[[!^]?+[^\[\]\\]+\]|\[.*|\\.?|[*?]+", re.DOTALL)


class _Rule:
    __slots__ = ("_regex", "clue", "glob", "is_anchored", "is_negated", "literals", "number", "only_folders")

    def __init__(self, number: int, line: str) -> None:
        self.number = number
        self.is_negated = line[0] == "!"
        self.only_folders = line[-1] == "/"
        glob = line.removeprefix("!").removesuffix("/")
        self.is_anchored = "/" in glob
        self.glob = glob.removeprefix("/")
        first, *rest = _WILDCARDS.split(self.glob)
        self.literals = [first, *[text.removeprefix("/") for text in rest]] if rest else [first]  # `**/` may be empty.
        self.clue = max(self.literals, key=len)
        self._regex: re.Pattern[str] | None = None

    def matches(self, path: str, name: str) -> bool:
        subject = path if self.is_anchored else name
        if len(self.literals) == 1:
            return subject == self.glob
        if self.glob == "*" + self.clue:
            return subject.endswith(self.clue) and "/" not in subject[: len(subject) - len(self.clue)]
        if self._regex is None:
            from agentreads.files.wildmatch import wildmatch  # Most checks never get here.

            self._regex = wildmatch(self.glob)
        return bool(self._regex.fullmatch(subject))


class Patterns:
    """A line that git would reject matches nothing.

    Rules are filed under the plain text that they start or end with, so that a path meets few of them. Where
    many share that text, they are found by the rest of their plain text.
    """

    def __init__(self, lines: Iterable[str]) -> None:
        # By whether the whole path is looked at, and how many characters: negative for those at the end.
        self._shelves: dict[tuple[bool, int], dict[str, list[_Rule]]] = {}
        for number, line in enumerate(lines):
            if (line := _trimmed(line)) and line[0] != "#" and len(line) <= _MAX_PATTERN:
                rule = _Rule(number, line)
                head, tail = rule.literals[0], rule.literals[-1]
                if len(rule.literals) == 1:
                    shelf, text = (rule.is_anchored, _MAX_PATTERN), head
                elif len(tail) > len(head):
                    shelf, text = (True, -len(tail)), tail
                else:
                    shelf, text = (rule.is_anchored, len(head)), head
                self._shelves.setdefault(shelf, {}).setdefault(text, []).append(rule)
        self._crowded: list[_Rule] = []
        for filed in self._shelves.values():
            for text in [text for text, rules in filed.items() if len(rules) > _CROWDED]:
                self._crowded += filed.pop(text)
        self._index = SubstringIndex([rule.literals for rule in self._crowded])

    def verdict(self, path: str) -> bool | None:
        """For a relative path, with a final slash if it is a folder: matched, taken back by `!`, or not named.

        The folders above it play no part.
        """
        is_folder = path.endswith("/")
        path = path.removesuffix("/")
        name = path.rpartition("/")[2]
        likely = [self._crowded[number] for number in self._index.found_in(path)] if self._crowded else []
        for (is_whole, size), shelf in self._shelves.items():
            if rules := shelf.get(path[size:] if size < 0 else path[:size] if is_whole else name[:size]):
                likely += [rule for rule in rules if rule.clue in path]
        last, verdict = -1, None
        for rule in reversed(likely):
            if rule.number > last and (is_folder or not rule.only_folders) and rule.matches(path, name):
                last, verdict = rule.number, not rule.is_negated
        return verdict

    def covers(self, path: str) -> bool:
        """Whether the file or any folder above it matches. `!` cannot take back what is under a matched folder."""
        parts = path.split("/")
        folders = ("/".join(parts[:depth]) + "/" for depth in range(1, len(parts)))
        return any(self.verdict(folder) for folder in folders) or bool(self.verdict(path))


def _trimmed(line: str) -> str:
    """Spaces at the end count only after a backslash."""
    bare = line.rstrip(" ")
    return line[: len(bare) + (len(bare) - len(bare.rstrip("\\"))) % 2] if bare != line else line


@cached
def patterns(fs: Snapshot, lines: tuple[str, ...]) -> Patterns:
    return Patterns(lines)
