"""What is being typed in frontmatter, be it of a skill, a rule or a subagent."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from agentreads.analysis.per_file.readers import FileView
from agentreads.features.completion.offer import Offer, OfferKind, Offers
from agentreads.features.markup import fenced
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.text.spans import Span, first_line, line_around, line_ending


def line_of_empty_file(view: FileView, offset: int) -> Span | None:
    """The file is still empty while its one word is being typed."""
    text = view.source.text
    line = first_line(text)
    is_empty = offset <= line.end and re.fullmatch(r"[ \t]*|-{1,3}|\w+", line.of(text)) and not text[line.end :].strip()
    return line if is_empty else None


def skeleton_offers(view: FileView, line: Span, noun: str, lines: Iterable[str], *placeholders: str) -> Offers:
    """`lines` hold a `{}` for each placeholder, and a last one for the cursor."""
    form, typed = line_ending(view.source.text).join(lines), line.of(view.source.text)
    plain = form.format(*placeholders, "")
    snippet = form.format(*(f"${{{number}:{text}}}" for number, text in enumerate(placeholders, 1)), "$0")
    matches = noun if typed.isalnum() else typed or noun
    return Offers(line, [Offer(noun, OfferKind.SKELETON, plain, f"A new {noun}", fenced(plain), matches, snippet)])


class TypedKey(NamedTuple):
    span: Span
    has_colon: bool
    others: set[str]  # The keys that are there already.


class TypedValue(NamedTuple):
    key: str
    span: Span
    gap: str  # The space that is yet to be typed after the colon.

    def offers(self, values: Iterable[tuple[str, str]]) -> Offers:
        return Offers(
            self.span, [Offer(value, OfferKind.VALUE, self.gap + value, "", why, value) for value, why in values]
        )


def line_in_frontmatter(view: FileView, offset: int) -> Span | None:
    frontmatter, line = view.source.parsed(Frontmatter), line_around(view.source.text, offset)
    start, end = frontmatter.inner
    # Until it is closed, the line after the last field is a part of it.
    end += frontmatter.placement is Placement.UNCLOSED
    return line if frontmatter.placement is not Placement.ABSENT and start <= line.start < end else None


def key_being_typed(view: FileView, line: Span, offset: int) -> TypedKey | None:
    text = view.source.text
    rest = re.match(r"([\w-]*)[ \t]*(:|\Z)", text[offset : line.end])
    if not rest or not re.fullmatch(r"(?:\w[\w-]*)?", text[line.start : offset]):
        return None
    others = {field.key for field in view.source.parsed(Frontmatter).fields if field.key_span.start != line.start}
    return TypedKey(Span(line.start, offset + len(rest[1])), bool(rest[2]), others)


def value_being_typed(view: FileView, line: Span, offset: int) -> TypedValue | None:
    text = view.source.text
    typed = re.fullmatch(r"([\w-]+):([ \t]*)([\w-]*)", text[line.start : offset])
    rest = re.match(r"[\w-]*", text[offset : line.end])
    if not typed or not rest:
        return None
    return TypedValue(typed[1], Span(offset - len(typed[3]), offset + rest.end()), "" if typed[2] else " ")
