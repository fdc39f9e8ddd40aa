"""Frontmatter as Copilot CLI reads it: strict YAML, and in a rule, one line if that fails."""

from __future__ import annotations

import re

from agentreads.agents.copilot.globs import MATCH_ALL, split_at_commas
from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import unquoted
from agentreads.syntax.yaml_nodes import Items, Node, Pairs, Scalar, YamlError, as_items, as_string
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.blanks import RUST_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span

SCOPE_KEYS = ("applyTo", "paths")

_BLOCK = regex(r"\ufeff?---[ \t]*+\r?\n((?:(?!---).*+\n)*+)---")
_OWN_NAMES = ("coding-agent", "cloud-agent")


class Header(NamedTuple):
    inner: Span | None = None  # None if there is no frontmatter.
    key: str = ""  # The one that gave the globs.
    globs: tuple[str, ...] = ()
    is_list: bool = False
    description: str = ""
    excluded_as: str = ""  # The name in `excludeAgent` that drops the rule.
    error: YamlError | None = None

    @property
    def is_scoped(self) -> bool:
        return any(glob not in MATCH_ALL for glob in self.globs)


def read_fields(text: str) -> Pairs | YamlError:
    """Anything but a map has no keys."""
    parsed = read_yaml(text)
    if isinstance(parsed, YamlError):
        return parsed
    if (key := _repeated_key(parsed)) is not None:
        return YamlError(max(0, text.rfind(f"{key}:")), f"`{key}` is given twice")
    return parsed if isinstance(parsed, Pairs) else Pairs(())


def _repeated_key(node: Node) -> str | None:
    if isinstance(node, Scalar):
        return None
    if isinstance(node, Pairs) and (keys := node.repeated_keys()):
        return keys[0]
    below = node.items if isinstance(node, Items) else [value for _, value in node.pairs]
    return next((key for key in map(_repeated_key, below) if key is not None), None)


def _strings(node: Node | None) -> list[str]:
    return [text for text in map(as_string, as_items(node)) if text is not None]


def read_header(text: str) -> Header:
    block = _BLOCK.match(text)
    if not block:
        return Header()
    inner = Span(*block.span(1))
    fields = read_fields(block[1])
    if isinstance(fields, YamlError):
        return _from_one_line(block[1])._replace(inner=inner, error=fields)
    key = next((key for key in SCOPE_KEYS if fields.get(key) is not None), "")
    scope = fields.get(key) if key else None
    globs = _strings(scope) if isinstance(scope, Items) else split_at_commas(as_string(scope) or "")
    excluded_as = next((name for name in _strings(fields.get("excludeAgent")) if name in _OWN_NAMES), "")
    description = (as_string(fields.get("description")) or "").strip(RUST_SPACE).replace("\n", " ")
    return Header(inner, key, tuple(globs), isinstance(scope, Items), description, excluded_as)


def _from_one_line(text: str) -> Header:
    for key in SCOPE_KEYS:
        if line := re.search(rf"(?m)^{key}: (.*)", text):
            value = line[1].strip(RUST_SPACE)
            value = value.partition(" #")[0] if unquoted(value) == value else unquoted(value)
            return Header(key=key, globs=tuple(split_at_commas(value)))
    return Header()
