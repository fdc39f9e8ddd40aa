"""Typing slips in valid frontmatter, and what the safe fixes make of them. PyYAML and the loaders are the judges."""

import re
from typing import NamedTuple

import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

from agentreads.text.spans import BOM
from tests.properties.effort import tried
from tests.support.skill_fixes import FIXERS, as_agents_read, findings_on

DESCRIPTIONS = (
    ["Ship the é build."],
    ["Review code, then report"],
    ['"Use when: the user asks."'],
    ["'Say \"go\" to start.'"],
    ['"It\'s for issue #12."'],
    ["Review the code and", "  name the risks in it."],
    [">-", "  Review the code.", "  Use when: asked to."],
    ["|-", "  Review the code."],
)
OTHERS = (
    ["license: MIT"],
    ["allowed-tools: Read, Grep"],
    ['argument-hint: "[file] [line]"'],
    ["user-invocable: false"],
    ["# Ask the owner first"],
    ["metadata:", "  owner: docs", "  level: two"],
    ["tags:", "  - one", "  - two"],
)
BODIES = (
    "\n# My skill\n\nDo it.\n",
    "# My skill\nDo it.\n",
    "\nDo it.\n\n---\n\nThen stop.\n",
    "\n# Steps\n\nNote: go slowly.\n\n- one\n- two\n\n---\n\n## More\n",
    "\nWrite this:\n\n```yaml\n---\nname: other\nmodel: small\n---\n```\n",
    "",
)
FIELD = r"^([\w-]+):"
# Each is a pattern for one line, and what is typed in its place.
SLIPS = (
    *((FIELD, rf"{margin}\1:") for margin in (" ", "  ", "    ", "\t")),
    *((rf"{FIELD} ", rf"\1{mark}") for mark in (" ", ":", " = ", "=", "; ", ":: ", "：", " - ", ":\t", " : ")),
    *((r"^  ", margin) for margin in ("", "\t", " ", "   ")),
    *((r"^---$", fence) for fence in ("--", "----", " ---", "—", "–––", "- - -", "--- ", "+++")),
    (r"^---\n", ""),
    (r"^---\n", "---"),
    (r"^---$", "\n---"),
    (r"""(: ["'].*)["']$""", r"\1"),
    (r""": (["'])(.*)\1$""", r": \2"),
    (r': "(.*)"$', r": “\1”"),
    (r': "(.*)"$', r': "\1”'),
    (r': "(.*)"$', ": \"\\1'"),
    (r"^([\w-]+): (\w.*)$", r'\1: "\2'),
    (r"^(name: .*)$", r'\1"'),
    (r"^name: (.*)$", r"name: “\1”"),
    (r"^([\w-]+: [^>|].*\n)", r"\1\1"),
    (r"^  - ", "  -"),
)


class Typed(NamedTuple):
    original: str
    text: str


@st.composite
def typed(draw):
    first, *rest = draw(st.sampled_from(DESCRIPTIONS))
    fields = [["name: my-skill"], [f"description: {first}", *rest]]
    fields += draw(st.lists(st.sampled_from(OTHERS), max_size=3, unique_by=tuple))
    lines = [
        f"{line}\n" for line in ("---", *(line for field in draw(st.permutations(fields)) for line in field), "---")
    ]
    body = draw(st.sampled_from(BODIES))
    original = "".join(lines) + body
    possible = [(at, slip) for at, line in enumerate(lines) for slip in SLIPS if re.search(slip[0], line)]
    at, slip = draw(st.sampled_from(possible))
    lines[at] = re.sub(*slip, lines[at], count=1)
    end, bom = draw(st.sampled_from(("\n", "\r\n"))), draw(st.sampled_from(("", "", "", BOM)))
    return Typed(original, bom + ("".join(lines) + body).replace("\n", end))


def parts(text):
    """The fields, the comments and the body, if the frontmatter is valid."""
    found = re.fullmatch(r"(?s)--- ?\n(.*?\n)--- ?(?:\n|\Z)(.*)", text.removeprefix(BOM).replace("\r\n", "\n"))
    fields = yaml.safe_load(re.sub(r":\t", ": ", found[1]))
    return fields, re.findall(r"(?m)^# .*", found[1]), found[2].strip("\n")


def words(fields):
    """Of each field. A slip that leaves valid YAML, as curly quotes do, may stay."""
    return {key: re.findall(r"\w+", str(value).lower()) for key, value in fields.items()}


@tried(100)
@given(typed(), st.sampled_from(FIXERS))
def test_a_safe_fix_gives_back_what_the_author_wrote(case, fixer):
    fixed = fixer(case.text)
    if fixed.removeprefix(BOM) == case.text.removeprefix(BOM):
        return
    (fields, *rest), (meant, *meant_rest) = parts(fixed), parts(case.original)
    assert (words(fields), rest) == (words(meant), meant_rest)
    assert (fields["name"], fields["description"]) == (meant["name"], meant["description"])
    assert as_agents_read(fixed.removeprefix(BOM)) == as_agents_read(case.original)
    assert ("\r" in fixed) == ("\r" in case.text)
    assert fixer(fixed) == fixed


@tried(100)
@given(typed())
def test_a_slip_that_changes_what_an_agent_gets_has_a_finding_with_a_fix(case):
    assume(not re.search(r">-\r?\n( +)\S.*\n\1 +\S", case.text))  # That is how YAML asks to keep a line break.
    if as_agents_read(case.text) != as_agents_read(case.original):
        assert any(finding.fixes for finding in findings_on(case.text))
