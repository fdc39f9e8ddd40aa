"""The quick reader of simple YAML gives what the library gives, wherever it answers."""

from hypothesis import assume, given
from hypothesis import strategies as st

from agentreads.syntax.yaml_reader import read_with_library
from agentreads.syntax.yaml_simple import read_simple
from tests.properties.effort import tried
from tests.properties.texts import ODD_CHARACTERS, YAML, joined

WORDS = ("a", "b c", "é", "1", " ", "a-b", "--a", "''", '\\"', "\\\\", "\\n", "\\u2014", " #")
SCALARS = st.one_of(
    joined(WORDS, max_size=3), joined(WORDS, YAML, max_size=3), joined(WORDS, ODD_CHARACTERS, max_size=2)
)
VALUES = st.one_of(
    SCALARS,
    st.builds("{0}{1}{0}".format, st.sampled_from("'\""), SCALARS),
    st.lists(SCALARS, max_size=3).map(lambda items: f"[{', '.join(items)}]"),
)
KEYS = st.sampled_from(("name", "a", "a.b", "_", "null"))
PAIRS = st.builds("{}: {}".format, KEYS, VALUES)
NESTED = st.builds(
    "{}{}".format, st.sampled_from(("", "- ", "- ", "  ", "  - ", "    ")), PAIRS | KEYS.map("{}:".format)
)


@st.composite
def fields(draw):
    """A key, and lines below it that mostly agree in their kind and indentation."""
    head = draw(st.sampled_from(("", "", " ", " |", " |-", " >", " >-", " | ", " |+", " a")))
    margin = draw(st.sampled_from(("", " ", "  ", "    ")))
    usual = draw(st.sampled_from((SCALARS, PAIRS, VALUES.map("- {}".format), NESTED))).map(lambda line: margin + line)
    odd = st.sampled_from(("", " ", "   ", "# c", "  # c", "   a", "  a:", "    - a", "  a: |", "-", "---"))
    return "\n".join([f"{draw(KEYS)}:{head}", *draw(st.lists(st.one_of(usual, usual.map(str), odd), max_size=4))])


@tried(100)
@given(st.lists(st.one_of(PAIRS, fields()), min_size=1, max_size=3), st.sampled_from(("\n", "\r\n")))
def test_the_simple_reader_agrees_with_the_library(parts, line_end):
    text = "".join(part + "\n" for part in parts).replace("\n", line_end)
    simple = read_simple(text)
    assume(simple is not None)
    assert simple == read_with_library(text)
