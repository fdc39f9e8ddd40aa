"""What an author meant by a `$1`: an argument, or something that only looks like one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from agentreads.files.source import Source
from agentreads.model.call import Slot, SlotKind
from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.outline import span_at
from agentreads.syntax.mentions import outline_of
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_REACH = 4000  # Around a placeholder, in a block or a line that is longer than people write.
_QUOTED = regex(r"""'[^']*+'|"(?:\\.|[^"\\\n])*+\"""")
_AWK = regex(r"""\b[gmn]?awk[ \t](?:\\\r?\n|'[^']*+'|"(?:\\.|[^"\\\n])*+"|[^'"|;`\n])*+""")
_FUNCTION = regex(r"(?:[\w-][ \t]*\(\)|\bfunction[ \t]+[\w-]+)\s*\{")
_SCRIPT = regex(r"""(?m)^[ \t>]*#! ?/|[Uu]sage: +["']?(?:\$\(basename +"?)?\$0|\b(?:dirname|basename) +"?\$0"?\)""")
_SQL = regex(r"\b(?:WHERE|SET|AND|LIMIT|OFFSET|VALUES)\b[^\n`]*[=<>(,\s]\Z")
_SUBSTITUTION = regex(r"""\b(?:sed|perl)\b[^\n]*\bs[^\w\s][^\n]*\([^\n]*\Z|\.replace(?:All)?\(/[^\n]*\([^\n]*\Z""")
_LANGUAGE = regex(
    r"(?i)[`~]+[ \t]*(?:sql|pg?sql|postgres(?:ql)?|plpgsql|awk|perl|php|ruby|rb|py(?:thon)?|go(?:lang)?|rust|rs|java"
    r"|kotlin|swift|c(?:pp|sharp|#)?|[jt]sx?|(?:java|type)script|elixir|scala|nginx|apache|regexp?|make(?:file)?)(?!\S)"
)
_FIRST_WORD = regex(r"\$0(?![\w.])")
_OTHER_PRICE = regex(r"\$(?:\d[\d,.]*\d|\d[kKMB]\b|\[?[XYN]\b)")
_UNIT = regex(
    r"(?i)(?:[-\u2013]\d+)?\+?\**(?: ?/ ?| per | an? )(?:mo|month|yr|year|week|day|hr|hour|user|seat|GB|unit)s?\b"
    r"| (?:million|billion|USD|dollars)\b"
)
_COSTS = regex(
    r"(?i)\b(?:costs?|costing|pays?|paying|priced at|price is|charges?|fee of|spends?)(?: about| only| just)? \**\Z"
)


class Dollar(NamedTuple):
    slot: Slot
    meaning: str  # Completes "it is ...". Empty if nothing speaks against an argument.
    is_code: bool
    is_certain: bool = True


def dollars(source: Source, digits: Sequence[Slot], is_declared: bool) -> list[Dollar]:
    """`is_declared`: the file is known to take arguments."""
    found = [_read(source, slot, is_declared) for slot in digits]
    has_prices = not is_declared and bool(_OTHER_PRICE.search(source.text))
    used = {each.slot.word for each in found if not each.meaning}

    def is_price(each: Dollar) -> bool:
        """Among other prices, or too far down the line for an argument."""
        is_lone = each.slot.word > 2 and used.isdisjoint((each.slot.word - 1, each.slot.word - 2))
        return not each.meaning and not each.is_code and not is_declared and (has_prices or is_lone)

    return [each._replace(meaning="a price", is_certain=False) if is_price(each) else each for each in found]


def takes_arguments(source: Source, slots: Sequence[Slot]) -> bool:
    frontmatter = source.parsed(Frontmatter)
    is_named = any(frontmatter.field(key) for key in ("argument-hint", "arguments"))
    return is_named or any(slot.kind in (SlotKind.ARGUMENTS, SlotKind.WORD) for slot in slots)


def _hinted_words(text: str) -> int:
    """How many words the frontmatter tells the caller to give."""
    fields = filter(None, map(Frontmatter(text).field, ("argument-hint", "arguments")))
    return max((len(re.findall(r"\w\S*", field.value_span.of(text))) for field in fields), default=0)


def _read(source: Source, slot: Slot, is_declared: bool) -> Dollar:
    text, outline, (start, end) = source.text, source.parsed(outline_of), slot.span
    block = outline.block_at(start)
    first, last = max(0, start - _REACH), min(len(text), end + _REACH)
    line_end = text.find("\n", end, last)
    line = Span(max(first, text.rfind("\n", first, start) + 1), last if line_end < 0 else line_end)
    is_block = block is not None and block.kind in (BlockKind.FENCE, BlockKind.INDENTED)
    around = Span(max(first, block.start), min(last, block.end)) if block and is_block else line
    is_code = is_block or bool(block and span_at(outline.inline(block).code, start - block.start))
    before, after = text[line.start : start], text[end : line.end]
    if any(span.holds(start) for span in _awk_programs(text, around)):
        return Dollar(slot, "a field of awk", is_code)
    if _is_in_function(text[around.start : start]):
        return Dollar(slot, "a parameter of a shell function", is_code)
    if is_block and _SCRIPT.search(around.of(text)):
        return Dollar(slot, "a parameter of a script", is_code)
    # The rest could be filled in on purpose, and is if it counts from 0 in a file that takes arguments.
    if is_declared and _FIRST_WORD.search(around.of(text)) and not _UNIT.match(after):
        meaning = ""
    elif slot.word and _SQL.search(before[-200:]):
        meaning = "a parameter of SQL"
    elif slot.word and _SUBSTITUTION.search(before[-200:]) and before.count("'") % 2:
        meaning = "a group of a pattern"
    elif is_block and _LANGUAGE.match(text, around.start):
        meaning = "a part of the code"
    elif _UNIT.match(after) or (not is_code and _COSTS.search(before[-40:])):
        meaning = "a price"
    else:
        meaning = "a price" if _OTHER_PRICE.search(line.of(text)) and not (is_code and is_declared) else ""
    return Dollar(slot, meaning, is_code, slot.word >= source.parsed(_hinted_words))


def _awk_programs(text: str, around: Span) -> Iterator[Span]:
    for call in _AWK.finditer(text, *around):
        for quoted in _QUOTED.finditer(text, *call.span()):
            if quoted[0][0] == "'" or re.search(r"(?<!\$)\{", quoted[0]):
                yield Span(*quoted.span())


def _is_in_function(before: str) -> bool:
    openers = list(_FUNCTION.finditer(before))
    inside = before[openers[-1].end() :] if openers else "}"
    return inside.count("{") >= inside.count("}")
