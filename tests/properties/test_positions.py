"""Offsets and positions, in each encoding that an editor may choose."""

import re

from hypothesis import given
from hypothesis import strategies as st

from agentreads.text.lines import LineIndex, Position
from agentreads.text.spans import BOM, line_around
from agentreads.text.units import Unit
from tests.properties.effort import tried
from tests.properties.texts import LINE_ENDS, ODD_CHARACTERS, joined

TEXTS = joined(LINE_ENDS, ODD_CHARACTERS, ("a", "bc ", "\ud83d"))
UNITS = st.sampled_from(list(Unit))


def width(text, unit):
    codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[unit.value]
    return len(text.encode(codec, "surrogatepass")) // size


def split(text):
    return re.split(r"\r\n|\r|\n", text.removeprefix(BOM))


def places(text):
    """Every offset that a cursor can stand at."""
    return [at for at in range(text.startswith(BOM), len(text) + 1) if not (at and text.startswith("\r\n", at - 1))]


@tried(200)
@given(TEXTS, UNITS)
def test_a_position_counts_what_stands_before_it_and_leads_back(text, unit):
    index = LineIndex(text)
    for offset in places(text):
        before = split(text[:offset])
        position = index.position(offset, unit)
        assert position == (len(before) - 1, width(before[-1], unit))
        assert index.offset(position, unit) == offset
        assert line_around(text, offset) == index.line_span(position.line)


@tried(200)
@given(TEXTS, UNITS, st.integers(0, 12), st.integers(0, 40))
def test_any_position_means_the_last_place_at_or_before_it(text, unit, line, column):
    index = LineIndex(text)
    expected = max(at for at in places(text) if index.position(at, unit) <= (line, column))
    assert index.offset(Position(line, column), unit) == expected


@tried(30)
@given(TEXTS, UNITS, st.integers(1000, 5000))
def test_a_position_far_along_a_line(before, unit, repeats):
    text = before + "aé😀" * repeats
    lines = split(text)
    assert LineIndex(text).position(len(text), unit) == (len(lines) - 1, width(lines[-1], unit))
