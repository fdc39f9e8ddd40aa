"""A field's value as the text that its author meant, whatever YAML makes of it."""

from __future__ import annotations

import re

from agentreads.records import NamedTuple
from agentreads.syntax.yaml_nodes import PLAIN, Pairs, Scalar
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.blanks import collapse

PROSE_KEYS = ("description", "when_to_use", "compatibility", "summary")
BLOCK_HEADER = r"[|>][+\-\d]{0,2}+(?=\s|\Z)"
_CLOSING = {'"': '"”“', "'": "'’", "“": '”"“', "”": '”"', "„": '“”"', "‘": "’'", "’": "’'"}
_DELIBERATE_COMMENT = r"(?:^|(?<=[ \t]{2})|(?<=[.!?] ))#(?:\s|$)|(?<![^ \t])#\s*(?:TODO|FIXME|NOTE|agentreads-)"
_OPEN_FLAG = r"""(?i)["'](?:true|false)[ \t]++#[^"'\n]*+"""  # With a comment after it.
_QUOTED = r"""(?s)"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""


class Value(NamedTuple):
    text: str  # On one line.
    comments: tuple[str, ...] = ()
    doubt: str = ""  # If it has another meaning: what this reading assumes.


def read_value(key: str, written: str) -> Value:
    written = written.strip()
    if header := re.match(BLOCK_HEADER, written):
        return _block(written, header.end())
    if (quoted := re.match(_QUOTED, written)) and (text := _parsed(quoted[0])) is not None:
        rest = [line.strip() for line in written[quoted.end() :].split("\n") if line.strip()]
        if rest == [","]:  # As after a value in JSON.
            return Value(text)
        if all(line.startswith("#") for line in rest):
            return Value(text, tuple(rest))
    lines, comments = _without_comments(written, is_prose=key in PROSE_KEYS)
    text = _joined_items(lines) if lines and lines[0].startswith("- ") else collapse(" ".join(lines))
    text, doubt = _without_wrapping(text)
    is_quoted = any(closer in written[1:] for closer in _CLOSING.get(written[:1], ""))
    if not is_quoted and re.search(r" #(?:\s|[a-z]+ [a-z])", text):
        doubt = "what follows `#` is taken for text, not for a comment"
    return Value(text, comments, doubt)


def _parsed(scalar: str) -> str | None:
    pairs = read_yaml(f"key: {scalar}\n")
    node = pairs.pairs[0][1] if isinstance(pairs, Pairs) and len(pairs.pairs) == 1 else None
    return collapse(node.text) if isinstance(node, Scalar) and node.style != PLAIN else None


def _block(written: str, header_end: int) -> Value:
    """A `#` in a block is text, unless it stands on the header's line or at the margin."""
    first, *lines = written[header_end:].split("\n")
    lines.insert(0, first.strip())
    comments = tuple(line.strip() for line in lines if line.startswith("#"))
    return Value(collapse(" ".join(line for line in lines if not line.startswith("#"))), comments)


def _without_comments(written: str, *, is_prose: bool) -> tuple[list[str], tuple[str, ...]]:
    comment = _DELIBERATE_COMMENT if is_prose else r"(?<![^ \t])#(?!\d)"
    if written[:1] in _CLOSING and (is_prose or not re.fullmatch(_OPEN_FLAG, written)):
        comment = r"""(?:^|(?<=["'”’] )|(?<=[ \t]{2}))#\s"""
    lines, comments = [], []
    for line in map(str.strip, written.split("\n")):
        found = re.search(comment, line) if "#" in line else None
        lines.append(line[: found.start()].rstrip() if found else line)
        comments += [line[found.start() :]] if found else []
    return list(filter(None, lines)), tuple(comments)


def _joined_items(lines: list[str]) -> str:
    items = [collapse(item) for item in re.split(r"(?m)^-(?: |$)", "\n".join(lines))]
    items = [_parsed(item) or item if re.fullmatch(_QUOTED, item) else item for item in items if item]
    return " ".join([*(item if item[-1] in ".!?;:," else f"{item};" for item in items[:-1]), *items[-1:]])


def _without_wrapping(text: str) -> tuple[str, str]:
    """Quotes that were meant for YAML go, and those that belong to the sentence stay. With the doubt, if any."""
    if len(text) < 2:
        return text, ""
    first, last = text[0], text[-1]
    if first not in _CLOSING:
        is_stray = last in '"”' and not re.search(r'["“„«]|\d$', text[:-1])
        is_stray = is_stray or (last in "'’" and not re.search(r"['‘’]| \w+$", text[:-1]))
        return text[:-1] if is_stray else text, ""
    marks = first + _CLOSING[first]
    if text.startswith('""') and text.endswith('""') and text.count('"') == 4:
        return text[2:-2], ""
    if _are_paired(text[1:-1], marks) and last in marks:
        return _unescaped(text[1:-1], first), ""
    if _are_paired(text, marks):
        return text, ""
    if _are_paired(text[1:], marks):
        is_mismatched = last in "\"'”’" and not _are_paired(text[1:], last)
        return _unescaped(text[1 : -1 if is_mismatched else None], first), ""
    if last in marks and first in "'‘":
        return _unescaped(text[1:-1], first), ""  # An apostrophe, as in users' files.
    if last == first and text.count(first) == 3 and first * 2 in (text[:2], text[-2:]):
        return text.strip(first), ""
    return text, "its quotes do not pair up, and all are kept as text"


def _are_paired(text: str, marks: str) -> bool:
    """Whether quotes open before a word and close after one, in turn."""
    is_open = False
    for found in re.finditer(rf"(?<!\\)[{marks}]", re.sub(r"(?<=\w)(?:''|['’])(?=\w)", "", text)):
        before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
        if (before.isspace() or (after.isalnum() and after.isascii())) if is_open else _cannot_open(before, after):
            return False
        is_open = not is_open
    return not is_open


def _cannot_open(before: str, after: str) -> bool:
    return not after.strip() or (before.isalnum() and before.isascii())


def _unescaped(text: str, quote: str) -> str:
    if quote == '"':
        return collapse(re.sub(r'\\(["\\])', r"\1", text))
    return collapse(text.replace("''", "'") if quote == "'" else text)
