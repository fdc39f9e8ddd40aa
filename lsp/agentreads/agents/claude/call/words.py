"""How the arguments are split into words: like a shell, but forgiving, and with nothing expanded."""

from __future__ import annotations

from agentreads.text.regex import regex

_PART = regex(
    r"""(?sx) (?P<blank>[ \t\r\n]+) | "(?P<double>(?:\\.|[^"\\])*+)" | '(?P<single>[^']*+)'
    | \\(?P<escaped>[^A-Za-z0-9_]) | (?P<plain>.)"""
)


def split(arguments: str) -> list[str]:
    words: list[str] = []
    is_open = False
    for part in _PART.finditer(arguments):
        kind = part.lastgroup or ""
        if kind == "blank":
            is_open = False
        elif part["plain"] in ('"', "'") and not is_open:
            return [*words, arguments[part.start() :]]
        elif part["escaped"] != "\n":
            if not is_open:
                words.append("")
            words[-1] += part[kind]
            is_open = True
    return words
