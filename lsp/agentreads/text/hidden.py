"""Characters that a model reads and a person does not see."""

from __future__ import annotations

from itertools import pairwise

from agentreads.records import NamedTuple
from agentreads.text.regex import regex
from agentreads.text.secrets import redact
from agentreads.text.spans import Span

_TAG_BASE = 0xE0000
_TAGS = "[\U000e0000-\U000e007f]"
# The flag of a region, such as Wales, is a black flag and the region's code in tags.
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,4}\U000e007f"
_FLAG_OR_TAGS = regex(f"{_FLAG}|({_TAGS}++)")
_REORDERING = "\u202b\u202d\u202e\u2067"
_REORDERS = regex(f"[{_REORDERING}]")
_SUSPECT = regex(f"[{_REORDERING}]|{_TAGS}")
_DIRECTIONS = regex("[\u202a-\u202e\u2066-\u2069]++")
_RIGHT_TO_LEFT = regex("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
_LINE = regex(r"[^\r\n]++")


class Hidden(NamedTuple):
    """All of one kind in one line."""

    runs: tuple[Span, ...]
    is_tags: bool  # Otherwise they change the direction of the text.

    @property
    def span(self) -> Span:
        return Span(self.runs[0].start, self.runs[-1].end)

    def visible(self, text: str) -> str:
        """What stands between the runs."""
        return "".join(text[one.end : other.start] for one, other in pairwise(self.runs))

    def spelled(self, text: str) -> str:
        return "".join(_spelled(run.of(text)) for run in self.runs)


def find_hidden(text: str) -> list[Hidden]:
    # Several times as fast as a pattern. In UTF-8, every tag starts with this byte.
    if text.isascii() or not (any(c in text for c in _REORDERING) or b"\xf3" in text.encode("utf-8", "ignore")):
        return []
    found = []
    for line in (each.span() for each in _LINE.finditer(text) if _SUSPECT.search(each[0])):
        if tags := tuple(Span(*run.span()) for run in _FLAG_OR_TAGS.finditer(text, *line) if run[1]):
            found.append(Hidden(tags, True))
        if _REORDERS.search(text, *line) and not _RIGHT_TO_LEFT.search(text, *line):
            found.append(Hidden(tuple(Span(*run.span()) for run in _DIRECTIONS.finditer(text, *line)), False))
    return found


def spelled_out(text: str) -> str:
    """The text with what it hides in plain sight. Each line stays one line."""
    pieces, done = [], 0
    for run in sorted(run for hidden in find_hidden(text) for run in hidden.runs):
        pieces += [text[done : run.start], f"⟦hidden: {redact(_spelled(run.of(text)))}⟧"]
        done = run.end
    return "".join(pieces) + text[done:]


def _spelled(run: str) -> str:
    """Each tag is the twin of an ASCII character."""
    return "".join(chr(ord(c) - _TAG_BASE) if 0x20 <= ord(c) - _TAG_BASE < 0x7F else f"<U+{ord(c):04X}>" for c in run)
