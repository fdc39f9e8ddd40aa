"""The placeholders for arguments. Fences and comments protect none of them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.claude.call.words import split
from agentreads.agents.claude.frontmatter import Header, read_header
from agentreads.model.call import Slot, SlotKind
from agentreads.model.skill import Reading
from agentreads.syntax.yaml_nodes import Items, as_items, as_string
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_ESCAPED = "the backslash protects it, and is removed"
_BUILT_IN = r"ARGUMENTS\[(?P<index>[0-9]+)\]|(?P<all>ARGUMENTS)|(?P<digit>[0-9])"
_NUMBER_GOES_ON = regex(r"(?a)\w+|\.\d+|,\d{3}(?!\d)")
_CURRENCY = regex(r"(?a)(?:(?<=\b[A-Z])|(?<=\b[A-Z]{2}))\$")
_PLAIN_AWK = regex(
    r"""(?a)awk(?:(?<=\bawk)|(?<=\b[gmn]awk)) +"""
    r"""(?:-F *(?:'[^'$\n]*'|"[^"$\n]*"|[^\s'"$]+) +)?'\{ *print *\$\d+(?:[ ,]*+\$\d+)*+ *\}'"""
)


def placeholders(text: str) -> tuple[Slot, ...]:
    return tuple(_scan(text, read_header(text)))


def invoke(reading: Reading, arguments: str) -> str:
    if reading.source is None:
        return ""
    text, header = reading.source.text, reading.source.parsed(read_header)
    arguments = arguments.strip(JS_SPACE)
    words, pieces, done, is_used = split(arguments), [], header.body_start, False
    for slot in reading.source.parsed(placeholders):
        start, end = slot.span
        if slot.value == _ESCAPED:
            pieces.append(text[done:start])
            done = start + 1
        elif (value := _value(slot, arguments, words)) is not None:
            pieces += [text[done:start], _defused(value)]
            done, is_used = end, True
    appended = f"\n\nARGUMENTS: {_defused(arguments)}" if arguments and not is_used else ""
    return "".join((*pieces, text[done:], appended))


def _value(slot: Slot, arguments: str, words: list[str]) -> str | None:
    if slot.kind is SlotKind.INERT:
        return None
    if slot.kind is SlotKind.ARGUMENTS:
        return arguments
    if slot.word < len(words):
        return words[slot.word]
    return "" if slot.value else None  # Only a name is emptied.


def _defused(value: str) -> str:
    """So that an argument cannot be an inline command."""
    return re.sub(f"(?<![^{JS_SPACE}])!", r"\\!", re.sub(r"(?<=!)(?=`)|(?<=`)(?=!)", " ", value))


def _names(header: Header) -> list[str]:
    node = header.fields.get("arguments")
    texts = list(filter(None, map(as_string, as_items(node))))
    names = texts if isinstance(node, Items) else "".join(texts).split()
    return [name for name in names if name.strip() and not (name.isascii() and name.isdecimal())]


def _scan(text: str, header: Header) -> Iterator[Slot]:
    names = _names(header)
    named = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    in_awk = {at for found in _PLAIN_AWK.finditer(text) for at in range(*found.span())} if "awk" in text else set()
    pattern = re.compile(rf"\$(?:(?P<name>{named})(?![\[A-Za-z0-9_])|{_BUILT_IN})")
    done = 0
    for found in pattern.finditer(text, header.body_start):
        span = Span(*found.span())
        first = span.start
        while first > header.body_start and text[first - 1] == "\\":
            first -= 1
        if (span.start - first) % 2:
            why = _ESCAPED if span.start - first == 1 else "an odd number of backslashes protects it"
            yield Slot(SlotKind.INERT, Span(first, span.end), why)
        elif found["name"]:
            yield Slot(SlotKind.WORD, span, found["name"], names.index(found["name"]))
        elif found["index"]:
            yield Slot(SlotKind.WORD, span, "", int(found["index"].lstrip("0")[:9] or 0))
        elif found["all"]:
            yield Slot(SlotKind.ARGUMENTS, span)
        elif rest := _NUMBER_GOES_ON.match(text, span.end):
            yield Slot(SlotKind.INERT, Span(span.start, rest.end()), "only a digit that stands alone is a placeholder")
        elif span.start != done and _CURRENCY.match(text, span.start):
            yield Slot(SlotKind.INERT, span, "after one or two capitals it counts as a price")
        elif span.start in in_awk:
            yield Slot(SlotKind.INERT, span, "an awk program that only prints fields is spared")
        else:
            yield Slot(SlotKind.DIGIT, span, "", int(found["digit"]))
        done = span.end
