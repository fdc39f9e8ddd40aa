"""Git's wildcards, as regular expressions that take little time whatever the pattern."""

from __future__ import annotations

import re

_TOKEN = r"(?s)\\.|\*+|\[[!^]?+\]?+(?:\[:[^\]]*:\]|\\.|[^\]\\])*+\]|."
_MEMBER = r"(?s)\[:([^\]]*):\]|(\\.|.)(?:-(\\.|.))?"
_NAMED_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_NOTHING = "(?!)"


def wildmatch(pattern: str) -> re.Pattern[str]:
    """For `fullmatch` on a path with forward slashes. A malformed pattern matches nothing."""
    segments: list[list[str]] = [[]]
    for token in re.findall(_TOKEN, pattern):
        if token in ("/", "\\/"):
            segments.append([])
        else:
            segments[-1].append(token)
    runs: list[list[str]] = [[]]  # What stands between the `**`.
    for tokens in segments:
        spans_folders = len(tokens) == 1 and tokens[0].startswith("**")
        if spans_folders:
            runs.append([])
        if tokens is segments[-1]:
            runs[-1].append("[^/]*" if spans_folders else _segment(tokens))
        elif not spans_folders:
            runs[-1].append(_segment(tokens) + "/")
    return re.compile(_joined(runs, "(?:[^/]*+/)*"))


def _segment(tokens: list[str]) -> str:
    runs: list[list[str]] = [[]]
    for token in tokens:
        if token[0] == "*":
            runs.append([])
        else:
            runs[-1].append(_character(token))
    return _joined(runs, "[^/]*")


def _joined(runs: list[list[str]], gap: str) -> str:
    """The first place where an inner run fits is as good as any, and to try all would make `*a*a*a...` hang."""
    first, *rest = map("".join, runs)
    return first + "".join(f"(?>{gap}?{run})" for run in rest[:-1]) + (gap + rest[-1] if rest else "")


def _character(token: str) -> str:
    if token in ("[", "\\"):  # Never closed, or with nothing to escape.
        return _NOTHING
    if token[0] == "[":
        return _bracket(token[1:-1])
    return "[^/]" if token == "?" else re.escape(token[-1])


def _bracket(inside: str) -> str:
    is_negated = inside[0] in "!^"
    members = ""
    for name, low, high in re.findall(_MEMBER, inside[is_negated:]):
        if low:
            members += re.escape(low[-1]) + (f"-{re.escape(high[-1])}" if high[-1:] > low[-1] else "")
        elif name in _NAMED_CLASSES:
            members += _NAMED_CLASSES[name]
        else:
            return _NOTHING
    return f"(?!/)[{'^' if is_negated else ''}{members}]"
