"""The lines of frontmatter, and the keys that they start with, however those are typed."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice

from agentreads.records import NamedTuple
from agentreads.text.spans import Span

MAX_LINES = 400
# Keys that are recognised even without their colon, or out of their place.
FAMILIAR_KEYS = frozenset(
    """name description license compatibility metadata allowed-tools disable-model-invocation user-invocable
    argument-hint arguments when_to_use model effort context agent hooks paths shell version author tags tools
    disallowedTools""".split()  # noqa: SIM905
)

_KEY = r"""(?P<key>"[^"]++"|'[^']++'|[^\s#:"'`*>|\[{-](?:[^:#]*[^\s:#])?)[ \t]*+:(?:[ \t]++|$)"""
_MISSPELT_DESCRIPTION = r"(?i)d[ei]s[cirpt]{3,6}[io]{1,2}n"
_MISTYPED_KEY = r"(?P<key>[A-Za-z][\w-]*+)(?P<mark>[ \t]*+(?:::|:=|[=:;：]|[-–—](?= ))[ \t]*+|[ \t]++|$)"


class Key(NamedTuple):
    written: str
    value: str  # The rest of the line.
    mark: str = ":"  # What is typed in the place of `: `.
    is_mistyped: bool = False

    @property
    def name(self) -> str:
        return self.written.strip("\"'")

    @property
    def is_familiar(self) -> bool:
        return self.name.lower() in FAMILIAR_KEYS or bool(re.fullmatch(_MISSPELT_DESCRIPTION, self.name))


class Line(NamedTuple):
    start: int
    text: str  # Without its line end.
    next: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))

    @property
    def content(self) -> str:
        return self.text.strip()

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def is_comment(self) -> bool:
        return self.content.startswith("#")

    @property
    def is_item(self) -> bool:
        return self.content == "-" or self.content.startswith("- ")

    @property
    def key(self) -> Key | None:
        """What the line says if it is a field. Its neighbours decide whether it is one."""
        return _key_of(self.content)


@lru_cache(maxsize=MAX_LINES)
def _key_of(content: str) -> Key | None:
    proper, loose = re.match(_KEY, content), re.match(_MISTYPED_KEY, content)
    if loose and not (proper and proper["key"] == loose["key"]):
        key = Key(loose["key"], content[loose.end() :].lstrip(), loose["mark"].strip(), is_mistyped=True)
        is_plausible = key.mark in (":", "=") and key.written.islower() and not key.value.startswith("/")
        is_phrase = proper and not key.mark and key.name.lower() not in ("description", "when_to_use")
        if (key.is_familiar or is_plausible) and not is_phrase:
            return key
    return Key(proper["key"], content[proper.end() :]) if proper else None


def lines_of(text: str, start: int) -> list[Line]:
    found = islice(re.compile(r"[^\n]++\n?|\n").finditer(text, start), MAX_LINES)
    return [Line(line.start(), line[0].rstrip("\r\n"), line.end()) for line in found]
