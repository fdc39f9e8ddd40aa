"""The few shapes of YAML that nearly all frontmatter keeps to, read without a YAML library.

PyYAML takes longer to import than a whole check of one file, and half a millisecond for each skill.
A property test holds this reader equal to it.
"""

from __future__ import annotations

from agentreads.syntax.yaml_nodes import PLAIN, Items, Node, Pairs, Scalar
from agentreads.text.regex import regex

_ENTRY = regex(r"([A-Za-z_][\w.-]{0,99}):(?: ++(.*))?")
_NOT_PLAIN_START = frozenset("-?:,[]{}#&*!|>'\"%@`")


def read_simple(text: str) -> Pairs | None:
    """None if the text is anything else, valid or not."""
    lines = text.replace("\r\n", "\n").split("\n")
    if lines.pop() or not all(line.isprintable() for line in lines):
        return None
    return _mapping(lines, nested=False)


def _mapping(lines: list[str], *, nested: bool) -> Pairs | None:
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
        value = _value(head, rest, nested=nested) if any(rest) else _one_line(head)
        if value is None:
            return None
        pairs.append((entry[1], value))
    return Pairs(tuple(pairs)) if pairs else None


def _value(head: str, lines: list[str], *, nested: bool) -> Node | None:
    while not lines[-1]:
        lines.pop()
    indentation = " " * (len(lines[0]) - len(lines[0].lstrip(" ")))
    if not lines[0].strip(" ") or not all(line.startswith(indentation) or not line for line in lines):
        return None
    lines = [line[len(indentation) :] for line in lines]
    if head in ("|", "|-", ">", ">-"):
        return _block_scalar(head, lines) if indentation else None
    if head:
        return None
    if all(line.startswith("- ") for line in lines):
        items = [_scalar(line[2:].strip(" ")) for line in lines]
        return Items(tuple(filter(None, items))) if all(items) else None
    return _mapping(lines, nested=True) if indentation and not nested else None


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
    parts = [part.strip(" ") for part in text[1:-1].split(",")]
    items = [_scalar(part) if part and set(part).isdisjoint("[]{}:?") else None for part in parts]
    return Items(tuple(filter(None, items))) if all(items) else None


def _scalar(text: str) -> Scalar | None:
    if not text or text[0] not in _NOT_PLAIN_START:
        return None if ": " in text or " #" in text or text.endswith(":") else Scalar(text, PLAIN)
    quote, inner = text[0], text[1:-1]
    if quote in "\"'" and len(text) > 1 and text[-1] == quote and quote not in inner and "\\" not in inner:
        return Scalar(inner, quote)
    return None
