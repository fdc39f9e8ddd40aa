"""Frontmatter as Claude Code reads it in any file: up to the first `---` anywhere, with one try at a repair."""

from __future__ import annotations

from agentreads.agents.claude.globs import as_ignore_lines
from agentreads.agents.claude.yaml_repair import read_repaired, read_unrepaired
from agentreads.loading.braces import split_at_commas
from agentreads.records import NamedTuple
from agentreads.syntax.yaml_nodes import Node, Pairs, Scalar, YamlError, as_items, as_string
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_OPENER = regex(r"\ufeff?---\s*\n")
_BLANKS = regex(r"[\s\ufeff]*")
_NO_FIELDS = Pairs(())


class Header(NamedTuple):
    inner: Span = Span(0, 0)
    body_start: int = 0  # 0 if there is no frontmatter.
    fields: Pairs = _NO_FIELDS
    error: YamlError | None = None  # Every key is lost.
    scope: tuple[str, ...] = ()  # From `paths`. Empty: always on.


def bounds(text: str) -> tuple[Span, int]:
    """The text between the two `---`, and where the body starts."""
    opener = _OPENER.match(text)
    end = text.find("---", opener.end()) if opener else -1
    blanks = _BLANKS.match(text, end + 3)
    if not opener or not blanks or end < 0:
        return Span(0, 0), 0
    return Span(opener.end(), end), blanks.end()


def read_header(text: str) -> Header:
    inner, body_start = bounds(text)
    if not body_start:
        return Header()
    written = inner.of(text)
    parsed = read_unrepaired(written)
    if isinstance(parsed, YamlError) and not parsed.is_limit:
        parsed = read_repaired(written) or parsed
    if isinstance(parsed, Pairs):
        return Header(inner, body_start, parsed, None, as_ignore_lines(written_patterns(parsed.get("paths"))))
    if isinstance(parsed, Scalar) and parsed.is_null:
        return Header(inner, body_start)
    error = parsed if isinstance(parsed, YamlError) else YamlError(0, "it is not a map of keys")
    return Header(inner, body_start, _NO_FIELDS, error)


def written_patterns(paths: Node | None) -> list[str]:
    texts = filter(None, map(as_string, as_items(paths)))
    return [pattern for text in texts for pattern in split_at_commas(text)]


def as_javascript(node: Node | None) -> str | None:
    """A scalar as JavaScript would print it, trimmed. None for anything else."""
    value = node.typed if isinstance(node, Scalar) else None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else repr(value)
    return value.strip(JS_SPACE) if value is not None else None
