"""TOML and JSON settings files: their values, and where a key or value stands."""

from __future__ import annotations

import re
from typing import Any

from agentreads.records import NamedTuple
from agentreads.text.spans import BOM, Span, first_line, line_around, text_start

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TOML_PART = rf"(?:[\w-]++|{_STRING}|'[^'\n]*+')"
_TOML_KEY = rf"{_TOML_PART}(?:[ \t]*+\.[ \t]*+{_TOML_PART})*+"
_TOML_LINE = rf"(?m)^{BOM}?[ \t]*+(?:\[\[?[ \t]*+({_TOML_KEY})[ \t]*+\]|({_TOML_KEY})[ \t]*+=)"
_MAX_KEY_PARTS = 200  # tomllib's time and memory grow with the square of their number.
_LONG_KEY = rf"(?m)(?:^{BOM}?|[{{,])[ \t]*+\[{{0,2}}(?:[ \t]*+{_TOML_PART}[ \t]*+\.){{{_MAX_KEY_PARTS}}}"


class DataError(NamedTuple):
    span: Span
    problem: str


def read_toml(text: str) -> dict[str, Any] | DataError:
    if not text.strip():
        return {}
    if text.count(".") > _MAX_KEY_PARTS and (key := re.search(_LONG_KEY, text)):
        return DataError(line_around(text, key.start()), "it nests too deeply")
    import tomllib  # Slow to import, and most runs read no TOML.

    try:
        return tomllib.loads(text.removeprefix(BOM))
    except RecursionError:
        return DataError(first_line(text), "it nests too deeply")
    except ValueError as error:
        problem, _, place = str(error).partition(" (at ")
        lines = text.split("\n")
        number = int(found[0]) if (found := re.search(r"\d+", place)) else len(text.rstrip().split("\n"))
        offset = sum(len(line) + 1 for line in lines[: number - 1])
        return DataError(line_around(text, offset), problem[0].lower() + problem[1:])


def read_json(text: str) -> dict[str, Any] | DataError:
    if not text.strip():
        return {}
    import json

    start = text_start(text)

    def refuse(word: str) -> None:
        """Python takes `NaN` and `Infinity`, and the agents do not."""
        outside_strings = re.sub(_STRING, lambda found: " " * len(found[0]), text[start:])
        raise json.JSONDecodeError(f"there is no {word} in JSON", text, outside_strings.index(word))

    try:
        value = json.loads(text[start:], parse_constant=refuse)
    except json.JSONDecodeError as error:
        offset = min(start + error.pos, len(text.rstrip()) - 1)
        return DataError(line_around(text, offset), error.msg[0].lower() + error.msg[1:])
    except (RecursionError, ValueError):
        return DataError(first_line(text), "it nests too deeply, or a number is too long")
    return value if isinstance(value, dict) else DataError(first_line(text), "it is not an object")


def read_jsonc(text: str) -> dict[str, Any] | DataError:
    """With comments and trailing commas."""

    def blank(found: re.Match[str]) -> str:
        return " " if found[0] == "," else found[0]

    bare = re.sub(rf"{_STRING}?|[\[{{,]\s*+,|,(?=\s*+[\]}}])", blank, without_comments(text))
    return read_json(bare) if bare.removeprefix(BOM).strip() else {}


def without_comments(text: str) -> str:
    """JSON with its comments blanked, so that offsets hold."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0][0] == '"' else re.sub(r"[^\r\n]", " ", found[0])

    return re.sub(rf"{_STRING}?|//[^\n]*|/\*.*?(?:\*/|\Z)", blank, text, flags=re.S) if "/" in text else text


def lookup(data: object, *keys: str) -> Any:
    """The value under nested keys, or None."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def is_text_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def locate_toml(text: str, keys: tuple[str, ...], value: str | None = None) -> Span:
    """The string `value` under the keys, else the last key, else the nearest table, else the first line."""
    best, best_depth = first_line(text), 0
    table: tuple[str, ...] = ()
    for line in re.finditer(_TOML_LINE, text):
        group = 1 if line[1] else 2
        parts = tuple(part.strip("\"'") for part in re.findall(_TOML_PART, line[group]))
        path = parts if line[1] else table + parts
        table = parts if line[1] else table
        depth = min(len(path), len(keys))
        if depth > best_depth and path[:depth] == keys[:depth]:
            best, best_depth = Span(*line.span(group)), depth
    if 0 < best_depth < len(keys):  # Inside an inline table.
        inner = re.compile(rf"""{re.escape(keys[-1])}(?=["']?[ \t]*=)""").search(text, best.end)
        best = Span(*inner.span()) if inner else best
    return _string_after(text, best, value)


def locate_json(text: str, keys: tuple[str, ...], value: str | None = None) -> Span:
    """As `locate_toml`. A key in a comment does not count."""
    text = without_comments(text)
    best = None
    for key in keys:
        found = re.compile(rf'"{re.escape(key)}"(?=\s*:)').search(text, best.end if best else 0)
        best = Span(*found.span()) if found else best
    return _string_after(text, best or first_line(text), value)


def _string_after(text: str, key: Span, value: str | None) -> Span:
    if value is None:
        return key
    escaped = re.escape(value.replace("\\", "\\\\"))
    found = re.compile(rf""""{escaped}"|'{re.escape(value)}'""").search(text, key.end)
    return Span(*found.span()) if found else key
