"""Frontmatter where it stands in any Markdown file, and how to write a value."""

from __future__ import annotations

import re
from functools import lru_cache

from agentreads.records import Enum, NamedTuple
from agentreads.syntax.frontmatter_values import Value, read_value
from agentreads.syntax.yaml_nodes import Node, Pairs, YamlError
from agentreads.syntax.yaml_reader import MAX_SIZE, read_yaml
from agentreads.text.regex import regex
from agentreads.text.spans import Span, after_line_end, text_start

_OPENER = regex(r"---[ \t]*+(?:\r?\n|\Z)")
_CLOSER = regex(r"\n---[ \t]*+(?=\r?\n|\Z)")
# A key at the margin, then every line that continues its value.
_FIELD = regex(
    r"^(?![-#\s])([^:\n]*+):[ \t]*+([^\r\n]*+(?:(?:[ \t]*+\r?\n)++(?:[ \t]++[^\s]|-(?=\s))[^\r\n]*+)*+)", re.M
)
_LATE_BLOCK = r"(?m)^(---[ \t]*+\r?\n)(?=(?:(?!---)[^\n]*+\n){0,20}?(?:name|description|paths)[ \t]*:)"
_WIDTH = 80  # Prettier's.


class Placement(Enum):
    TOP = "top"
    ABSENT = "absent"
    LATE = "late"  # After blank lines or other text.
    UNCLOSED = "unclosed"


class Field(NamedTuple):
    key: str
    key_span: Span
    value_span: Span  # As written, through its last line.

    @property
    def span(self) -> Span:
        return Span(self.key_span.start, self.value_span.end)


class Frontmatter:
    """`span` runs from the opening `---` past the closing line, and `inner` is what lies between the two."""

    __slots__ = ("_fields", "inner", "placement", "span", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self._fields: tuple[Field, ...] | None = None
        start = text_start(text)
        self.placement = Placement.TOP
        opener = _OPENER.match(text, start)
        if not opener:
            opener = re.compile(_LATE_BLOCK).search(text, start, 4096) if "\n---" in text[:4096] else None
            self.placement = Placement.LATE
        closer = opener and _CLOSER.search(text, opener.end() - 1)
        if opener and closer:
            self.inner = Span(opener.end(), closer.start() + 1)
            self.span = Span(opener.start(), after_line_end(text, closer.end()))
        elif opener and self.placement is Placement.TOP:
            self.placement = Placement.UNCLOSED
            fields = re.compile(r"(?:(?:[\w-]++:|[ \t]++\S|- )[^\n]*+(?:\n|\Z))*+").match(text, opener.end())
            self.inner = Span(opener.end(), fields.end() if fields else opener.end())
            self.span = Span(start, self.inner.end)
        else:
            self.placement = Placement.ABSENT
            self.inner = self.span = Span(start, start)

    @property
    def body_start(self) -> int:
        return self.span.end if self.placement is Placement.TOP else text_start(self.text)

    @property
    def yaml(self) -> Node | YamlError:
        """An error's offset counts from the start of `inner`."""
        return read_yaml(self.inner.of(self.text))

    @property
    def fields(self) -> tuple[Field, ...]:
        """The top-level keys, found by their lines, so that invalid YAML has fields too."""
        if self._fields is None:
            start, end = self.inner
            self._fields = _fields(self.text[: min(end, start + MAX_SIZE)], start)
        return self._fields

    def field(self, key: str) -> Field | None:
        for field in reversed(self.fields):
            if field.key == key:
                return field
        return None

    def field_at(self, offset: int) -> Field | None:
        return next((f for f in self.fields if f.key_span.start <= offset <= f.value_span.end), None)

    def lines_of(self, field: Field) -> Span:
        """The field with its last line end: what removing it removes."""
        return Span(field.key_span.start, self.text.find("\n", field.value_span.end) + 1 or len(self.text))

    def alone(self, field: Field) -> Node | YamlError:
        """The field's value as YAML, whatever is wrong with the other fields."""
        parsed = read_yaml(field.span.of(self.text) + "\n")
        return parsed.pairs[0][1] if isinstance(parsed, Pairs) and parsed.pairs else parsed

    def meant(self, field: Field) -> str:
        """The text that the author takes the value to be, on one line."""
        return self.value(field).text

    def value(self, field: Field) -> Value:
        return read_value(field.key, field.value_span.of(self.text))


@lru_cache(maxsize=32)  # Several parsers of one file each ask for them.
def _fields(head: str, start: int) -> tuple[Field, ...]:
    return tuple(map(_field, _FIELD.finditer(head, start)))


def _field(found: re.Match[str]) -> Field:
    key = found[1].rstrip()
    start = found.start(2)
    value = Span(start, start + len(found[2].rstrip(" \t")))
    return Field(key.strip("\"'"), Span(found.start(), found.start() + len(key)), value)


def starts_with_key(block: str) -> bool:
    """Past its comments, or in one of them. Then it is meant as fields, even if it is not valid YAML."""
    return bool(re.match(r"\s*+(?:#.*+\s++)*?(?:#.*?\s)?[\w.-]++:", block))


def unquoted(value: str) -> str:
    """Without one pair of matching quotes. Escapes stay as written."""
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def scalar_for(text: str, line_end: str = "\n") -> str:
    """A way to write one line of text that YAML and line-by-line readers take alike. Those have no escapes."""
    if '"' not in text and "\\" not in text:
        return f'"{text}"'
    return f"'{text}'" if "'" not in text else f">-{line_end}  {text}"


def rewritten(key: str, text: str, was: str, line_end: str) -> str:
    """The scalar for a value that was written as `was`.

    Wrapped text stays wrapped, in a folded block. A formatter would wrap a quoted line again, starting on the line
    after the key, where line-by-line readers do not look.
    """
    one_line = scalar_for(text, line_end)
    is_wrapped = "\n" in was.strip(" ") and _width(f"{key}: {one_line}") > _WIDTH
    if not is_wrapped and "\n" not in one_line and "---" not in text:  # Some cut there, and would leave a quote open.
        return one_line
    lines = [">-"]
    for word in text.split():
        if len(lines) > 1 and (word.startswith("---") or _width(f"  {lines[-1]} {word}") <= _WIDTH):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return f"{line_end}  ".join(lines)


def _width(text: str) -> int:
    """In columns."""
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(1 + (east_asian_width(character) in "WF") for character in text if not combining(character))
