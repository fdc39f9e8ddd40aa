"""Writing a list of one name into an agent's settings, with all else left as it is."""

from __future__ import annotations

import re

from agentreads.files.source import Source
from agentreads.syntax.data import DataError, read_json, read_toml, without_comments
from agentreads.text.spans import Edit, insertion, line_ending, text_start


def toml_line(keys: tuple[str, ...], name: str, end: str) -> str:
    return f'{".".join(keys)} = ["{name}"]{end}'


def into_toml(source: Source, keys: tuple[str, ...], name: str) -> Edit | None:
    """Before any table, and after the comments at the top, which may name a schema."""
    text = source.text
    start = text_start(text)
    comments = re.match(r"(?:#.*\n)*", text[start:])
    edit = insertion(source.path, start + (comments.end() if comments else 0), toml_line(keys, name, line_ending(text)))
    return None if isinstance(read_toml(text[start:]), DataError) else edit


def json_member(keys: tuple[str, ...], name: str) -> str:
    return f'"{keys[0]}": ' + (f"{{ {json_member(keys[1:], name)} }}" if keys[1:] else f'["{name}"]')


def into_json(source: Source, keys: tuple[str, ...], name: str) -> Edit | None:
    """As the first member of the innermost object that is there."""
    from agentreads.syntax.json_places import value_span

    text = without_comments(source.text)
    value, depth = read_json(text), 0
    while isinstance(value, dict) and keys[depth] in value:
        value, depth = value[keys[depth]], depth + 1
    if not isinstance(value, dict) or not text.strip():
        return None
    start = value_span(text, keys[:depth]).start + 1
    indent = re.match(r"\r?\n[ \t]*", text[start:])
    member = json_member(keys[depth:], name) + ("," if value else "")
    return insertion(source.path, start, (indent[0] if indent else "") + member)
