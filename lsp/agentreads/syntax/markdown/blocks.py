"""The leaf blocks of a Markdown text."""

from __future__ import annotations

import re

from agentreads.records import Enum
from agentreads.syntax.markdown.html import html_block_end
from agentreads.text.regex import regex


class BlockKind(Enum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    FENCE = "fence"
    INDENTED = "indented"
    HTML = "html"
    DEFINITION = "definition"


class Container(Enum):
    TOP = "top"
    QUOTE = "quote"
    ITEM = "item"


class Block:
    """From its first character to the end of its last line. `is_closed` is about fences and HTML."""

    __slots__ = ("container", "end", "is_closed", "is_quoted", "kind", "level", "start")

    def __init__(self, kind: BlockKind, start: int, end: int, container: Container, is_quoted: bool) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.container = container
        self.is_quoted = is_quoted
        self.is_closed = True
        self.level = 0  # Of a heading.

    def inline_text(self, text: str) -> str:
        """The block's text, with the quote marks of later lines blanked, so that offsets hold."""
        own = text[self.start : self.end]
        return without_quote_marks(own) if self.is_quoted else own


_LINE = regex(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_QUOTE_MARKS = regex(r"(?<=[\r\n])[ \t>]*+(?<=[ \t>])")
_FENCE = regex(r"(`{3,}+)(?!.*`)|~{3,}")
_HEADING = regex(r"#{1,6}(?= |$)")
_UNDERLINE = regex(r"(?:=++|-++) *+$")
_RULE = regex(r"([-*_])(?: *+\1){2,}+ *+$")
_ITEM = regex(r"(?:[-+*]|(\d{1,9})[.)])(?= |$)")
_DEFINITION = regex(
    r""" *\[(?! *\])(?:[^\[\]\\]|\\.){1,999}\]: *(?:<[^<>]*>|[^\s<]\S*+)(?: +(?:"[^"]*"|'[^']*'|\([^()]*\)))? *$"""
)
_SPACES = regex(" *")
_MARKS = frozenset("#`~<>=-*_+[0123456789")
_QUOTE = 0  # In the stack of containers; a list item is the indentation of its content.
_MAX_NESTING = 64


def without_quote_marks(text: str) -> str:
    return _QUOTE_MARKS.sub(lambda marks: " " * len(marks[0]), text)


def parse_blocks(text: str, start: int = 0, end: int | None = None) -> list[Block]:
    parser = _Parser()
    for found in _LINE.finditer(text, start, len(text) if end is None else end):
        parser.read_line(found[1], found.start())
    return parser.blocks


class _Parser:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.containers: list[int] = []
        self.leaf: Block | None = None
        self.closer: re.Pattern[str] | None = None  # Ends the open fence or HTML block.
        self.item_is_empty = False
        self.raw = ""
        self.line_start = 0

    def read_line(self, raw: str, line_start: int) -> None:
        self.raw, self.line_start = raw, line_start
        line = raw.expandtabs(4) if "\t" in raw else raw
        column, matched = self._match_containers(line) if self.containers else (0, 0)
        first = _first_mark(line, column)
        is_blank = first == len(line)
        self.item_is_empty = False
        if self.leaf and matched == len(self.containers) and self._continues(self.leaf, line, column, first):
            return
        if is_blank:
            self._close(matched)
        else:
            self._open_blocks(line, column, matched)

    def _match_containers(self, line: str) -> tuple[int, int]:
        column = 0
        for depth, indentation in enumerate(self.containers):
            first = _first_mark(line, column)
            if indentation == _QUOTE:
                if first - column > 3 or not line.startswith(">", first):
                    return column, depth
                column = first + 1 + line.startswith(" ", first + 1)
            elif first == len(line):
                if self.item_is_empty and depth + 1 == len(self.containers):
                    return column, depth
            elif first - column >= indentation:
                column += indentation
            else:
                return column, depth
        return column, len(self.containers)

    def _continues(self, leaf: Block, line: str, column: int, first: int) -> bool:
        """Give the line to an open block of code or HTML, if it belongs there."""
        if leaf.kind is BlockKind.PARAGRAPH:
            return False
        is_blank = first == len(line)
        if leaf.kind is BlockKind.FENCE:
            ends = first - column < 4 and self.closer is not None and self.closer.match(line, first)
        elif leaf.kind is BlockKind.HTML:
            if is_blank and self.closer is None:
                return False
            ends = self.closer is not None and self.closer.search(line, column)
        elif is_blank or first - column >= 4:
            ends = None
        else:
            return False
        if not is_blank:
            leaf.end = self.line_start + len(self.raw)
        if ends:
            leaf.is_closed = True
            self.leaf = None
        return True

    def _open_blocks(self, line: str, column: int, matched: int) -> None:
        while (first := _first_mark(line, column)) < len(line):
            paragraph = self.leaf if self.leaf and self.leaf.kind is BlockKind.PARAGRAPH else None
            if first - column >= 4:
                if paragraph:
                    break
                self.leaf = self._add(BlockKind.INDENTED, first, matched)
                return
            if line[first] not in _MARKS or matched >= _MAX_NESTING:
                break
            interrupted = paragraph if matched == len(self.containers) else None
            if self._opens_leaf(line, first, matched, paragraph, interrupted):
                return
            if line[first] == ">":
                indentation, column = _QUOTE, first + 1 + line.startswith(" ", first + 1)
            elif content := _item_content(line, first, interrupts=interrupted is not None):
                indentation, column = content - column, min(content, len(line))
                self.item_is_empty = _first_mark(line, column) == len(line)
            else:
                break
            self._close(matched)
            self.containers.append(indentation)
            matched += 1
        else:
            return
        if self.leaf and self.leaf.kind is BlockKind.PARAGRAPH:
            self.leaf.end = self.line_start + len(self.raw)
        else:
            self.leaf = self._add(BlockKind.PARAGRAPH, first, matched)

    def _opens_leaf(
        self, line: str, first: int, matched: int, paragraph: Block | None, interrupted: Block | None
    ) -> bool:
        mark = line[first]
        if mark == "#" and (heading := _HEADING.match(line, first)):
            self._add(BlockKind.HEADING, first, matched).level = len(heading[0])
        elif mark in "`~" and (fence := _FENCE.match(line, first)):
            self.leaf = self._add(BlockKind.FENCE, first, matched)
            self.leaf.is_closed = False
            self.closer = re.compile(f"{mark}{{{len(fence[0])},}}+ *+$")
        elif mark == "<" and (html := html_block_end(line, first, in_paragraph=paragraph is not None)):
            block = self._add(BlockKind.HTML, first, matched)
            self.closer = html.closer
            if html.closer is None or not html.closer.search(line, first):
                self.leaf = block
                block.is_closed = html.closer is None
        elif interrupted and _UNDERLINE.match(line, first):
            interrupted.kind, interrupted.level = BlockKind.HEADING, 1 if mark == "=" else 2
            self.leaf = None
        elif _RULE.match(line, first):
            self._close(matched)
        elif mark == "[" and paragraph is None and _DEFINITION.match(line, first):
            self._add(BlockKind.DEFINITION, first, matched)
        else:
            return False
        return True

    def _close(self, matched: int) -> None:
        del self.containers[matched:]
        self.leaf = None

    def _add(self, kind: BlockKind, column: int, matched: int) -> Block:
        self._close(matched)
        stack = self.containers
        container = Container.TOP if not stack else Container.QUOTE if stack[-1] == _QUOTE else Container.ITEM
        start = self.line_start + _index_of_column(self.raw, column)
        self.blocks.append(Block(kind, start, self.line_start + len(self.raw), container, _QUOTE in stack))
        return self.blocks[-1]


def _first_mark(line: str, column: int) -> int:
    if not line.startswith(" ", column):
        return column
    found = _SPACES.match(line, column)
    return found.end() if found else column


def _item_content(line: str, first: int, *, interrupts: bool) -> int:
    """The column where the content of the list item that starts here begins, or 0."""
    marker = _ITEM.match(line, first)
    if not marker:
        return 0
    content = _first_mark(line, marker.end())
    is_empty = content == len(line)
    if interrupts and (is_empty or (marker[1] and int(marker[1]) != 1)):
        return 0
    return marker.end() + 1 if is_empty or content - marker.end() > 4 else content


def _index_of_column(raw: str, column: int) -> int:
    if "\t" not in raw:
        return column
    reached = 0
    for index, character in enumerate(raw):
        if reached >= column:
            return index
        reached += 4 - reached % 4 if character == "\t" else 1
    return len(raw)
