"""Reference links and footnotes, which work only in the file that holds their definitions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from agentreads.files.source import Source
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.inline import normal_label
from agentreads.syntax.markdown.outline import PROSE, Outline, shifted, span_at
from agentreads.syntax.mentions import outline_of
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span, line_around

_LABEL = r"(?:[^\[\]\\]|\\.){1,999}+"
# A footnote runs on through its paragraph, and through indented ones after it.
_FOOTNOTE = regex(
    r"\s*+(\[(\^[^\s\[\]]++)\]:[^\r\n]*+"
    r"(?:\r?\n(?![ \t]*+(?:\[[^\]\n]++\]:|[#>]|[-*+] |```|~~~))[ \t]*+\S[^\r\n]*+"
    r"|(?:[ \t]*+\r?\n)++(?: {4}|\t)[ \t]*+\S[^\r\n]*+)*+)"
)
_DEFINITION = regex(
    rf"""\s*+(\[({_LABEL})\]:[ \t]*+(?:\r?\n[ \t]*+)?(?:<[^<>\n]*+>|\S++)"""
    r"""(?:(?:[ \t]*+\r?\n)?[ \t]*+(?:"[^"\n]*+"|'[^'\n]*+'|\([^()\n]*+\)))?)(?=[ \t]*+(?:[\r\n]|\Z))"""
)
_REFERENCE = regex(rf"(?<!\\)\[(\^[^\s\[\]]++)\]|(?<!\\)\[({_LABEL})\](?!\(|\[(?!\^){_LABEL}\])(\[\])?")


class Definition(NamedTuple):
    label: str  # Normalised. A footnote's starts with `^`.
    name: Span  # The label as written.
    span: Span


class Reference(NamedTuple):
    label: str
    name: Span
    end: int


class Split(NamedTuple):
    """The definitions that change sides when a section leaves its file."""

    taken: list[Definition]  # From outside the section, for its use.
    kept: list[Definition]  # From the section, for the rest of the file.
    unused: list[Definition]  # Those of both that their own side no longer needs.


def definitions(text: str) -> list[Definition]:
    found: list[Definition] = []
    for block in outline_of(text).blocks_with("]:"):
        at = max(block.start, found[-1].span.end if found else 0)
        while block.kind in (BlockKind.PARAGRAPH, BlockKind.DEFINITION) and at < block.end:
            match = _FOOTNOTE.match(text, at) or _DEFINITION.match(text, at)
            if match:
                found.append(Definition(normal_label(match[2]), Span(*match.span(2)), Span(*match.span(1))))
                at = match.end()
            elif (footnote := text.find("\n[^", at, block.end)) >= 0:  # Only a footnote can interrupt a paragraph.
                at = footnote + 1
            else:
                break
    return found


def references(text: str) -> list[Reference]:
    """Whether or not the text defines them."""
    defined = definitions(text)
    names, spans = {each.name for each in defined}, [each.span for each in defined]
    return [each for each in _references(outline_of(text), spans) if each.name not in names]


def _references(outline: Outline, defined: list[Span]) -> Iterator[Reference]:
    for block in outline.blocks_with("["):
        if block.kind in PROSE or span_at(defined, block.end - 1):
            inline = outline.inline(block)
            hidden = shifted(sorted(inline.code + inline.comments), block)
            for found in _REFERENCE.finditer(outline.text, block.start, block.end):
                if not span_at(hidden, found.start()):
                    name = Span(*found.span(1 if found[1] else 2))
                    yield Reference(normal_label(name.of(outline.text)), name, found.end())


def split(source: Source, section: Span) -> Split:
    every = source.parsed(definitions)
    first = {each.label: each for each in reversed(every)}
    spans = [each.span for each in every]
    used_by: dict[Span | None, list[Reference]] = {}
    for reference in source.parsed(references) if every else ():
        if reference.label in first:
            used_by.setdefault(span_at(spans, reference.name.start), []).append(reference)

    def needed(*, inside: bool) -> set[Definition]:
        pending = [each for each in used_by.get(None, ()) if section.holds(each.name.start) == inside]
        found = set()
        while pending:
            if (definition := first[pending.pop().label]) not in found:
                found.add(definition)
                pending += used_by.get(definition.span, ())
        return found

    inner, outer = needed(inside=True), needed(inside=False)
    taken = [each for each in every if each in inner and not section.holds(each.span.start)]
    kept = [each for each in every if each in outer and section.holds(each.span.start)]
    return Split(taken, kept, [each for each in (*taken, *kept) if not (each in inner and each in outer)])


def removals(source: Source, unused: list[Definition]) -> Iterator[Edit]:
    """They leave no blank lines behind. One in a list or a quote stays."""
    text = source.text
    runs: list[Span] = []
    for span in sorted(each.span for each in unused):
        if runs and not text[runs[-1].end : span.start].strip():
            runs[-1] = Span(runs[-1].start, span.end)
        elif line_around(text, span.start).start == span.start:
            runs.append(span)
    for start, end in runs:
        before, after = len(text[:start].rstrip()), text[end:]
        gap = after[: len(after) - len(after.lstrip())]
        if before and (gap.count("\n") > 1 or gap == after or after[len(gap)] != "["):
            yield Edit(source.path, Span(before, end), "")
        else:
            yield Edit(source.path, Span(start, end + gap.rfind("\n") + 1), "")


def relabelled(guest: Source, host: Source) -> Iterator[Edit]:
    """Other labels for those of `guest` that mean something else in `host`, where its text is going."""
    own = guest.parsed(definitions)
    theirs = {each.label: each.span.of(host.text) for each in reversed(host.parsed(definitions))} if own else {}
    taken = {each.label for side in (guest, host) for each in side.parsed(references)}
    taken.update(theirs, (each.label for each in own))
    suffixes: dict[str, str] = {}
    for label, _, span in own:
        is_same = theirs.get(label) == span.of(guest.text) and "://" in theirs[label] and label[0] != "^"
        if label in theirs and not is_same and label not in suffixes:
            suffixes[label] = next(f"-{number}" for number in count(2) if f"{label}-{number}" not in taken)
    for label, name, _ in own:
        if label in suffixes:
            yield Edit(guest.path, name, name.of(guest.text).strip() + suffixes[label])
    for label, name, end in guest.parsed(references):
        if label in suffixes:
            new = re.sub(r"\s+", " ", name.of(guest.text).strip()) + suffixes[label]
            is_shown = label[0] != "^" and guest.text[max(0, name.start - 2)] != "]"
            yield Edit(guest.path, Span(name.end + 1, end), f"[{new}]") if is_shown else Edit(guest.path, name, new)
