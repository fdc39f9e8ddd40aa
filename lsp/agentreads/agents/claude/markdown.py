"""Markdown's blocks as Claude Code sees them. It behaves like the `marked` library, which departs from CommonMark.

A list item or a quote is first cut out, line by line, and its content is then read as a text of its own.
"""

from __future__ import annotations

import re

from agentreads.records import Enum, NamedTuple
from agentreads.syntax.markdown.html import BLOCK_TAGS
from agentreads.syntax.markdown.inline import normal_label
from agentreads.text.regex import regex

_ATTRIBUTES = r"""(?:\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?)*+"""
TAG = rf"(?a:<[A-Za-z][\w-]*+{_ATTRIBUTES}\s*+/?>|</[A-Za-z][\w:-]*+\s*+>)"  # A name may hold `_`.

_LINE = regex(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_BULLET = r"(?:[*+-]|[0-9]{1,9}[.)])"
_RULE = r"(?P<rule>[-_*])(?:[ \t]*+(?P=rule)){2,}+[ \t]*+$"
_FENCE = r"(?P<fence>`{3,}+(?!.*`)|~{3,}+)"
_HEADING = r"(?P<heading>#{1,6})(?:\s|$)"
_OPENER = regex(
    rf"(?P<code>(?: {{4}}| {{0,3}}\t).)| {{0,3}}(?:{_FENCE}|{_HEADING}|{_RULE}|(?P<quote>>)"
    rf"|(?P<list>{_BULLET})(?:[ \t].|$)|(?P<html><)|(?P<definition>\[))"
)
_INTERRUPTER = regex(rf" *+$| {{0,3}}(?:{_FENCE}|{_HEADING}|{_RULE}|>|(?:[*+-]|1[.)]) )")
_UNDERLINE = regex(r" {0,3}(?:=++|-++) *+$")
_NOT_TITLE = regex(rf"\s*+$|{_BULLET} | {{4}}| {{0,3}}(?:\t|```|~~~|[>#]|<[^>]++>$)")
_QUOTE_MARK = regex(r" {0,3}>[ \t]?")
_ITEM = regex(rf" {{0,3}}{_BULLET}(?=[ \t]|$)")
_ENDS_ITEM = regex(rf"```|~~~|#|<(?:[A-Za-z].*>|!--)|{_BULLET}(?:[ \t]|$)|{_RULE}")
_TITLE = r"""(?:"(?:[^"]|(?<=\\)")*"|'[^']*'|\([^()]*\))"""
_DEFINITION = rf" *\[((?!\s*\])(?:[^\[\]\\]|\\.)++)\]: *+(?:<.*?>|[^\s<]\S*+)(?: ++{_TITLE})? *$"
_CLOSERS = (("<!--", "-->"), ("<?", "?>"), ("<![CDATA[", "]]>"))
_VERBATIM_TAGS = ("script", "pre", "style", "textarea")
_MAX_NESTING = 32


class LeafKind(Enum):
    PROSE = "prose"
    ITEM_TEXT = "item-text"  # Directly in a list item, before any list inside it.
    COMMENT = "comment"  # A block of HTML that starts with a closed comment.


class Leaf(NamedTuple):
    kind: LeafKind
    start: int
    end: int
    is_nested: bool
    is_quoted: bool


_Line = tuple[str, int]  # What the containers leave of a line, and where it ends in the text.


class Blocks:
    """The blocks that can hold an import, and the labels of the link definitions."""

    def __init__(self, text: str, start: int, end: int | None = None) -> None:
        self.leaves: list[Leaf] = []
        self.labels: set[str] = set()
        self._text = text
        self._lazy: set[int] = set()  # The ends of the lines that a quote takes in without a `>`.
        self._depth = self._quotes = 0
        lines = _LINE.finditer(text, start, len(text) if end is None else end)
        self._read([(found[1], found.end(1)) for found in lines], LeafKind.PROSE)

    def _read(self, lines: list[_Line], text_kind: LeafKind) -> None:
        at = untitled_until = 0
        follows_text = False
        while at < len(lines):
            line = lines[at][0]
            if not line.strip(" \t"):
                at, follows_text = at + 1, False
                continue
            opener = _OPENER.match(line) if self._depth < _MAX_NESTING else None
            sort = opener and opener.lastgroup
            if opener and (end := self._block(opener, lines, at, follows_text=follows_text)):
                if sort in ("code", "definition") and follows_text:
                    self._extend(lines[end - 1][1])
                else:
                    follows_text = False
                at, text_kind = end, LeafKind.PROSE if sort == "list" else text_kind
                continue
            if at >= untitled_until:
                untitled_until = _title_end(lines, at)
                if at < untitled_until < len(lines) and _UNDERLINE.match(lines[untitled_until][0]):
                    self._add(LeafKind.PROSE, lines[at], lines[untitled_until - 1])
                    at, follows_text = untitled_until + 1, False
                    continue
            # In an item any block may start on any line. A paragraph gives way only to some.
            end = at + 1 if text_kind is LeafKind.ITEM_TEXT else _paragraph_end(lines, at)
            if text_kind is LeafKind.ITEM_TEXT and follows_text:
                self._extend(lines[at][1])
            else:
                self._add(text_kind, lines[at], lines[end - 1])
            at, follows_text = end, True

    def _block(self, opener: re.Match[str], lines: list[_Line], at: int, *, follows_text: bool) -> int:
        """Read the block that seems to start here. Returns the line after it, or 0 if it is only text."""
        match opener.lastgroup:
            case "list":
                return self._list(lines, at, opener["list"][-1])
            case "heading":
                self._add(LeafKind.PROSE, lines[at], lines[at])
            case "fence":
                return _fence_end(lines, at, opener["fence"], self._lazy)
            case "quote":
                return self._quote(lines, at)
            case "html":
                return self._html(lines, at)
            case "code":
                return _after_blanks(lines, at + 1)
            case "definition":
                if not (definition := re.match(_DEFINITION, lines[at][0])):
                    return 0
                if not follows_text:
                    self.labels.add(normal_label(definition[1]))
                return _after_blanks(lines, at + 1)
        return at + 1

    def _list(self, lines: list[_Line], at: int, bullet: str) -> int:
        self._depth += 1
        while at < len(lines) and (marker := _ITEM.match(lines[at][0])) and marker[0][-1] == bullet:
            if (opener := _OPENER.match(lines[at][0])) and opener["rule"]:
                break
            content, at = _item(lines, at, marker.end())
            self._read(content, LeafKind.ITEM_TEXT)
        self._depth -= 1
        return at

    def _quote(self, lines: list[_Line], at: int) -> int:
        content = []
        while at < len(lines) and (mark := _QUOTE_MARK.match(lines[at][0])):
            rest = lines[at][0][mark.end() :]
            end = _paragraph_end(lines, at) if rest else at + 1
            # A lazy line never underlines a heading.
            lazy = [("    " + line if _UNDERLINE.match(line) else line, edge) for line, edge in lines[at + 1 : end]]
            self._lazy.update(edge for _, edge in lazy)
            content += [(rest, lines[at][1]), *lazy]
            at = end
        self._depth += 1
        self._quotes += 1
        self._read(content, LeafKind.PROSE)
        self._depth -= 1
        self._quotes -= 1
        return at

    def _html(self, lines: list[_Line], at: int) -> int:
        line = lines[at][0].lstrip(" ")
        closer = _html_closer(line)
        if closer is None:
            return 0
        for end in range(at, len(lines)):
            if end > at and lines[end][1] in self._lazy:
                return end
            if closer in lines[end][0].lower() if closer else not lines[end][0].strip(" \t"):
                if closer == "-->":
                    self._add(LeafKind.COMMENT, lines[at], lines[end])
                return end + 1
        return len(lines)

    def _add(self, kind: LeafKind, first: _Line, last: _Line) -> None:
        content, end = first[0].lstrip(" \t"), first[1]
        start = end - len(content)
        if start < 0 or not self._text.startswith(content, start):  # An item has turned its tabs into spaces.
            start, width = end, 0
            while width < len(content):
                start -= 1
                width += 4 if self._text[start] == "\t" else 1
        self.leaves.append(Leaf(kind, start, last[1], self._depth > 0, self._quotes > 0))

    def _extend(self, end: int) -> None:
        kind, start, _, is_nested, is_quoted = self.leaves[-1]
        self.leaves[-1] = Leaf(kind, start, end, is_nested, is_quoted)


def _item(lines: list[_Line], at: int, marker_end: int) -> tuple[list[_Line], int]:
    """The content of a list item, and the line after it."""
    rest = lines[at][0][marker_end:]
    gap = _indentation(rest)
    previous = "   " * (len(rest) - len(rest.lstrip("\t"))) + rest.lstrip("\t")
    has_blank = not rest.strip()
    gap = 1 if has_blank or gap > 4 else gap
    width = marker_end + gap
    content = [(previous[gap:], lines[at][1])]
    at += 1
    if has_blank and at < len(lines) and not lines[at][0].strip(" \t"):
        return content, at + 1
    while at < len(lines):
        line, end = lines[at]
        indentation = _indentation(line)
        if indentation < min(4, width) and _ENDS_ITEM.match(line, indentation):
            break
        spaced = line.replace("\t", "    ")
        if not line.strip():
            has_blank = True
        elif _indentation(spaced) < width:
            if has_blank or _refuses_lazy_line(previous, width):
                break
            content.append((line, end))
            previous, at = spaced[width:], at + 1
            continue
        previous, at = spaced[width:], at + 1
        content.append((previous, end))
    return content, at


def _refuses_lazy_line(previous: str, width: int) -> bool:
    indentation = _indentation(previous.replace("\t", "    "))
    if indentation >= min(4, width):
        return indentation >= 4 and bool(previous.strip())
    return bool(re.compile(rf"```|~~~|#|{_RULE}").match(previous, indentation))


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _after_blanks(lines: list[_Line], at: int) -> int:
    while at < len(lines) and not lines[at][0].strip(" \t"):
        at += 1
    return at


def _fence_end(lines: list[_Line], at: int, mark: str, lazy: set[int]) -> int:
    for end in range(at + 1, len(lines)):
        line, edge = lines[end]
        if edge in lazy:
            return end
        if 0 <= (column := line.find(mark)) < 4 and column == _indentation(line) and not line.strip(" ").strip("`~"):
            return end + 1
    return len(lines)


def _title_end(lines: list[_Line], at: int) -> int:
    """The first line that cannot be part of an underlined heading's text."""
    end = at
    while end < len(lines) and not (_NOT_TITLE.match(line := lines[end][0]) or (end > at and _UNDERLINE.match(line))):
        end += 1
    return end


def _paragraph_end(lines: list[_Line], at: int) -> int:
    for end in range(at + 1, len(lines)):
        line = lines[end][0]
        if _INTERRUPTER.match(line) or (line[0] == "<" and _interrupts_as_html(line)):
            return end
    return len(lines)


def _interrupts_as_html(line: str) -> bool:
    return line.startswith(("!--", *_VERBATIM_TAGS), 1) or _is_block_tag(line)


def _is_block_tag(line: str) -> bool:
    tag = re.match(r"</?([a-z0-9]++)(?: |/?>|$)", line)
    return tag is not None and (tag[1] in BLOCK_TAGS or tag[1] == "meta")


def _html_closer(line: str) -> str | None:
    """What ends the block of HTML that starts with this line: empty for a blank line. None if none starts."""
    for opener, closer in _CLOSERS:
        if line.startswith(opener):
            return closer
    line = line.lower()
    if line.startswith(_VERBATIM_TAGS, 1 + line.startswith("</")):
        tag = re.match(r"<([a-z]++)(?:[\s>]|$)", line)
        return f"</{tag[1]}>" if tag and tag[1] in _VERBATIM_TAGS else None
    if re.match("<![a-z]", line):
        return ">"
    return "" if _is_block_tag(line) or re.match(rf"{TAG}[ \t]*$", line) else None
