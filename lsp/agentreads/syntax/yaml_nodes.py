"""A YAML document as plain nodes. Scalars stay text: each agent gives them types by its own rules."""

from __future__ import annotations

import re

from agentreads.records import NamedTuple

PLAIN = ""
NULLS = ("", "~", "null", "Null", "NULL")


class Scalar(NamedTuple):
    text: str
    style: str  # PLAIN, a quote, "|" or ">".

    @property
    def is_null(self) -> bool:
        return self.style == PLAIN and self.text in NULLS

    @property
    def typed(self) -> str | bool | float | None:
        """The value under the core schema of YAML 1.2."""
        text = self.text
        if self.style != PLAIN or len(text) > 64:
            return text
        if text in NULLS:
            return None
        if text in ("true", "True", "TRUE", "false", "False", "FALSE"):
            return text[0] in "tT"
        if text[0] not in "+-.0123456789":
            return text
        if re.fullmatch(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?", text):
            return float(text)
        return float(int(text, 0)) if re.fullmatch(r"0x[0-9a-fA-F]+|0o[0-7]+", text) else text


class Items(NamedTuple):
    items: tuple[Node, ...]


class Pairs(NamedTuple):
    """A mapping, with repeated keys kept."""

    pairs: tuple[tuple[str, Node], ...]

    def get(self, key: str) -> Node | None:
        """The last value given to the key."""
        for name, value in reversed(self.pairs):
            if name == key:
                return value
        return None

    def repeated_keys(self) -> list[str]:
        keys = [key for key, _ in self.pairs]
        if len(set(keys)) == len(keys):
            return []
        seen: set[str] = set()
        repeated = []
        for key in keys:
            if key in seen:
                repeated.append(key)
            seen.add(key)
        return repeated


Node = Scalar | Items | Pairs


def as_string(node: Node | None) -> str | None:
    """None for a number, a boolean, a null, a list or a map."""
    return node.text if isinstance(node, Scalar) and isinstance(node.typed, str) else None


def as_items(node: Node | None) -> tuple[Node | None, ...]:
    """For a key that takes one value, or a list of them."""
    return node.items if isinstance(node, Items) else (node,)


class YamlError(NamedTuple):
    offset: int
    problem: str
    is_limit: bool = False  # One of our own limits, not an error in the YAML.
