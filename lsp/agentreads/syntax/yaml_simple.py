"""The few shapes of YAML that nearly all frontmatter keeps to, read without a YAML library.

PyYAML takes longer to import than a whole check of one file, and half a millisecond for each skill.
A property test holds this reader equal to it.
"""

from __future__ import annotations

from agentreads.syntax.yaml_nodes import PLAIN, Items, Node, Pairs, Scalar
from agentreads.text.regex import regex

_ENTRY = regex(r"([A-Za-z_][\w.-]{0,99}):(?: ++(.*))?")
_NOT_PLAIN_START = frozenset("-?:,[]{}#&*!|>'\"%@`")
_SINGLE_QUOTED = regex(r"'((?:[^']++|'')*+)'")
_DOUBLE_QUOTED = regex(r'"((?:[^"\\]++|\\["\\n]|\\u2[0-9a-fA-F]{3})*+)"')
_ESCAPE = regex(r"\\(u....|.)")
_MAX_DEPTH = 8


def read_simple(text: str) -> Pairs | None:
    """None if the text is anything else, valid or not."""
    lines = text.replace("\r\n", "\n").split("\n")
    if lines.pop() or not all(line.isprintable() for line in lines):
        return None
    return _mapping(lines, 0)


def _mapping(lines: list[str], depth: int) -> Pairs | None:
    pairs = []
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if not line or line[0] == "#":
            continue
        entry = _ENTRY.fullmatch(line)
        if not entry:
            return None
        below = index
        while index < len(lines) and (not lines[index] or lines[index][0] in " -"):
            index += 1
        head, rest = (entry[2] or "").rstrip(" "), lines[below:index]
        value = _value(head, rest, depth) if any(rest) else _one_line(head)
        if value is None:
            return None
        pairs.append((entry[1], value))
    return Pairs(tuple(pairs)) if pairs else None


def _value(head: str, lines: list[str], depth: int) -> Node | None:
    while not lines[-1]:
        lines.pop()
    indentation = " " * (len(lines[0]) - len(lines[0].lstrip(" ")))
    if not lines[0].strip(" ") or not all(line.startswith(indentation) or not line for line in lines):
        return None
    lines = [line[len(indentation) :] for line in lines]
    if head in ("|", "|-", ">", ">-"):
        return _block_scalar(head, lines) if indentation else None
    if not head and lines[0].startswith("- "):
        return _items(lines, depth)
    if not indentation:
        return None
    if not head and _ENTRY.fullmatch(lines[0]):
        return _mapping(lines, depth + 1) if depth < _MAX_DEPTH else None
    return _wrapped([head, *lines] if head else lines)


def _items(lines: list[str], depth: int) -> Items | None:
    groups: list[list[str]] = []
    for line in lines:
        if line.startswith("- "):
            groups.append([])
        elif not line.startswith("  "):
            return None
        groups[-1].append(line[2:])
    items = [_item(group, depth) for group in groups]
    return Items(tuple(filter(None, items))) if all(items) else None


def _item(lines: list[str], depth: int) -> Node | None:
    if _ENTRY.fullmatch(lines[0]):
        return _mapping(lines, depth + 1) if depth < _MAX_DEPTH else None
    return None if lines[1:] else _scalar(lines[0].strip(" "))


def _wrapped(lines: list[str]) -> Scalar | None:
    """Plain text over several lines."""
    parts = [line.strip(" ") for line in lines]
    text = " ".join(parts)
    return _scalar(text) if all(parts) and text[0] not in _NOT_PLAIN_START and " #" not in text else None


def _block_scalar(header: str, lines: list[str]) -> Scalar | None:
    if header[0] == ">" and not all(line and line[0] != " " for line in lines):
        return None
    if not lines[-1].strip(" "):
        return None
    text = ("\n" if header[0] == "|" else " ").join(lines)
    return Scalar(text if header.endswith("-") else text + "\n", header[0])


def _one_line(text: str) -> Node | None:
    if not (text.startswith("[") and text.endswith("]")):
        return _scalar(text)
    if text == "[]":
        return Items(())
    parts = [part.strip(" ") for part in text[1:-1].split(",")]
    items = [_scalar(part) if part and set(part).isdisjoint("[]{}:?#") else None for part in parts]
    return Items(tuple(filter(None, items))) if all(items) else None


def _scalar(text: str) -> Scalar | None:
    if not text or text[0] not in _NOT_PLAIN_START or (text.startswith("--") and text[2:3].isalpha()):
        text = text.partition(" #")[0].rstrip(" ")
        return None if ": " in text or text.endswith(":") else Scalar(text, PLAIN)
    if text[0] == "'" and (found := _SINGLE_QUOTED.fullmatch(text)):
        return Scalar(found[1].replace("''", "'"), "'")
    if text[0] == '"' and (found := _DOUBLE_QUOTED.fullmatch(text)):
        return Scalar(_ESCAPE.sub(lambda escape: _unescaped(escape[1]), found[1]), '"')
    return None


def _unescaped(code: str) -> str:
    return chr(int(code[1:], 16)) if code[0] == "u" else code.replace("n", "\n")
