"""Slips in typing a skill's frontmatter: the line that is blamed, and what the fixes write."""

import pytest
import yaml

from agentreads.analysis.gate.fields import costs_between
from agentreads.model.finding import Severity
from agentreads.syntax.intent import read_intent
from agentreads.text.spans import BOM
from tests.support.skill_fixes import FIXERS, as_agents_read, by_command, findings_on, on_save

NAME, DESCRIPTION = "name: my-skill\n", "description: Ship it.\n"
FIELDS = NAME + DESCRIPTION
BODY = "\n# My skill\n\nDo it.\n\n---\n\nThen stop.\n"
WORDS = "Review the change for faults, and name each risk in it. Use when the user asks for a review of code."
WRAPPED = f"description:\n  {WORDS[:78]}\n  {WORDS[79:]}\n"


def whole(fields, body=BODY):
    return f"---\n{fields}---\n{body}"


def described(written):
    return whole(f"{NAME}description: {written}\n")


GOOD = whole(FIELDS)
# The text, the line that is wrong, and the text that was meant.
CERTAIN = [
    (whole(f"{NAME}  {DESCRIPTION}"), 3, GOOD),
    (whole(f"  {NAME}  {DESCRIPTION}"), 2, GOOD),
    (whole(f"{NAME}description Ship it.\n"), 3, GOOD),
    (whole(f"{NAME}description = Ship it.\n"), 3, GOOD),
    (whole(f"name:my-skill\n{DESCRIPTION}"), 2, GOOD),
    (whole(f"name: “my-skill”\n{DESCRIPTION}"), 2, GOOD),
    (whole(f"name: my-skill # Why.\n{DESCRIPTION}"), 2, whole(f"# Why.\n{FIELDS}")),
    (whole(f"name: my-skill, {DESCRIPTION}"), 2, GOOD),
    (whole(f"- {NAME}- {DESCRIPTION}"), 2, GOOD),
    (whole(f"- {NAME}  {DESCRIPTION}"), 2, GOOD),
    (whole(f"{NAME}descripton Ship it.\n"), 3, GOOD),
    (described("“Ship it.”"), 3, described('"Ship it."')),
    (whole(FIELDS + NAME), 4, whole(DESCRIPTION + NAME)),
    (whole(f"{FIELDS}  license: MIT\n"), 4, whole(f"{FIELDS}license: MIT\n")),
    (whole(f"{FIELDS}allowed-tools: [Read, Grep\n"), 4, whole(f"{FIELDS}allowed-tools: [Read, Grep]\n")),
    (whole("name:my-skill\n\tdescription Use: it\n"), 2, described('"Use: it"')),
    (f"---\n{FIELDS}{BODY}", 3, GOOD),
    (f"---\n{FIELDS}--\n{BODY}", 4, GOOD),
    (f"---\n{FIELDS[:-1]} ---\n{BODY}", 3, GOOD),
    (f"----\n{FIELDS}----\n{BODY}", 1, GOOD),
    (f"{FIELDS}---\n{BODY}", 1, GOOD),
    (FIELDS + BODY, 1, GOOD),
    (f"---\n{GOOD}", 2, GOOD),
    (described("Ship it\nand tell me."), 4, described("Ship it\n  and tell me.")),
    (described('"Ship it.'), 3, described('"Ship it."')),
    (described('"Say "go" now."'), 3, described("'Say \"go\" now.'")),
    (described('"Ship it" means: ask "why"'), 3, described('\'"Ship it" means: ask "why"\'')),
    (described("'It's so.'"), 3, described('"It\'s so."')),
    (described("“Use when: x”"), 3, described('"Use when: x"')),
    (described("> Ship it."), 3, described('"Ship it."')),
    (whole(f"{NAME}description:\n  - Ship it\n  - Use when: x\n"), 3, described('"Ship it; Use when: x"')),
    (described("Ship it\n  # Why.\n  now."), 3, whole(f'{NAME}# Why.\ndescription: "Ship it now."\n')),
    (described("Use when: x  # Why."), 3, whole(f'{NAME}# Why.\ndescription: "Use when: x"\n')),
    (whole(NAME + WRAPPED), 3, described(f">-\n  {WORDS[:78]}\n  {WORDS[79:]}")),
]


def blamed_lines(text):
    loud = [finding for finding in findings_on(text) if finding.severity > Severity.HINT]
    return {text.count("\n", 0, finding.span.start) + 1 for finding in loud}


@pytest.mark.parametrize(("text", "line", "meant"), CERTAIN)
def test_a_slip_with_one_meaning_is_fixed_unasked(text, line, meant):
    assert blamed_lines(text) == {line}
    assert by_command(text) == meant
    assert on_save(text.replace("\n", "\r\n")) == meant.replace("\n", "\r\n")
    assert len(set(as_agents_read(meant).values())) == 1


@pytest.mark.parametrize(
    ("text", "assumed", "guess"),
    [
        (
            whole(f"{FIELDS}description: Other.\n"),
            "becomes a comment",
            whole(f"{NAME}# {DESCRIPTION}description: Other.\n"),
        ),
        (described("Use when: x # or y"), "not for a comment", described('"Use when: x # or y"')),
        (f"---\n{FIELDS}\n# Steps\n\nNote: x\n\n---\n", "for the body", whole(FIELDS, "\n# Steps\n\nNote: x\n\n---\n")),
        (whole(f"{NAME}// Why.\n{DESCRIPTION}"), "no agent gets", whole(f"{NAME}# // Why.\n{DESCRIPTION}")),
        (whole(f"{NAME}Ship it.\n"), "is taken for", described('"Ship it."')),
        (
            whole(f"{NAME}metadata:\n  a: b\n  {DESCRIPTION}"),
            "of its own",
            whole(f"{NAME}metadata:\n  a: b\n{DESCRIPTION}"),
        ),
        (f"---\n{FIELDS}# Ask first\n\nDo it.\n", "for the body", whole(FIELDS, "# Ask first\n\nDo it.\n")),
    ],
)
def test_a_slip_with_two_meanings_waits_to_be_asked(text, assumed, guess):
    assert any(assumed in fix.title for finding in findings_on(text) for fix in finding.fixes)
    assert [fixer(text) for fixer in FIXERS] == [text, text]
    assert by_command(text, "--unsafe-fixes") == guess


@pytest.mark.parametrize(
    "more",
    [
        "metadata:\n  name: other\n  description: Other.\n  version: 1\n",
        "notes: |\n  name: other\n  license MIT\n",
        "base: &base one\nother: *base\n",
        "\n# A comment\n\nWorks with: all\n",
        "hooks:\n  Stop:\n    - name: x\n      description: y\n",
    ],
)
def test_valid_frontmatter_has_no_slip(more):
    assert read_intent(whole(FIELDS + more)).repair.slips == ()


@pytest.mark.parametrize(
    "field",
    [
        "allowed-tools: Read, Bash(git add:*)",
        "user-invocable: false\nmodel: opus",
        "license: MIT",
        "paths:\n  - src/**",
        "metadata:\n  owner: docs",
    ],
)
def test_a_field_that_slid_into_a_block_has_an_unsafe_fix(field):
    text = described(">-\n  Ship it.\n  " + field.replace("\n", "\n  "))
    assert blamed_lines(text) == blamed_lines(text.replace("\n", "\r\n")) == {5}
    assert [fixer(text) for fixer in FIXERS] == [text, text]
    assert parsed(by_command(text, "--unsafe-fixes")) == parsed(described(f"Ship it.\n{field}"))


def parsed(text):
    return next(yaml.safe_load_all(text))


@pytest.mark.parametrize(
    "block",
    [
        "Use it to write\n  allowed-tools: Read",
        "Writes this:\n  model: opus",
        "Ship it.\n  allowed-tools: Read\n  is what it checks",
        "Ship it.\n  allowed-tools: is what it checks.",
        "Ship it.\n  context: the user has a build",
        "Ship it.\n  tags: builds, releases",
        "Ship it.\n  arguments:\n  - the file to ship",
        "Ship it.\n  Model: any",
        "Ship it.\n  keywords: builds",
        "Ship it.\n  license: MIT\nlicense: ISC",
        "Ship it. <example>Go.\n  model: Gone\n  </example>",
    ],
)
def test_text_in_a_block_that_looks_like_a_field_stays_text(block):
    assert read_intent(described(f">-\n  {block}")).repair.slips == ()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('maxTurns: "5', "maxTurns: 5"),
        ("temperature: '0.2", "temperature: 0.2"),
        ('user-invocable: "False', "user-invocable: False"),
        ('disable-model-invocation: "true # by hand', "# by hand\ndisable-model-invocation: true"),
        ('model: "opus # the best', 'model: "opus # the best'),
        ('version: "2', 'version: "2"'),
        ('release: "1.10', 'release: "1.10"'),
        ('ticket: "007', 'ticket: "007"'),
        ('argument-hint: "42', 'argument-hint: "42"'),
        ('argument-hint: "true', 'argument-hint: "true"'),
        ('metadata:\n  level: "2', 'metadata:\n  level: "2"'),
        ('hooks:\n  timeout: "30', 'hooks:\n  timeout: "30'),
    ],
)
def test_an_open_quote_goes_from_a_flag_or_a_number_unless_that_may_be_text(written, meant):
    assert by_command(whole(f"{FIELDS}{written}\n")) == whole(f"{FIELDS}{meant}\n")


def test_the_command_removes_a_bom_and_an_editor_that_hides_it_fixes_the_rest():
    slipped = BOM + whole(f"name:my-skill\n{DESCRIPTION}")
    assert by_command(slipped) == GOOD
    assert on_save(slipped) == BOM + GOOD


def test_quotes_do_not_help_a_description_that_an_agent_cuts_at_three_dashes():
    assert by_command(described("One --- two.")) == described("One --- two.")


def test_wrapped_text_is_measured_in_columns():
    line = "設計 " * 15 + "設"
    assert by_command(whole(f"{NAME}description:\n  {line}\n  計\n")) == described(f">-\n  {line}\n  計")


def test_a_cut_says_what_goes():
    text = described("A sentence of thirty letters. " * 40 + "Do not use when asleep.")
    (title,) = (fix.title for finding in findings_on(text) for fix in finding.fixes)
    assert 'drops "A sentence of' in title
    assert '"Do not use when asleep."' in title


@pytest.mark.parametrize(
    ("before", "after", "cost"),
    [
        (whole(f"{NAME}  {DESCRIPTION}"), whole('name: "my-skill description: Ship it."\n'), "from `description`"),
        (f"---\n{FIELDS}\nDo it.\n\n---\n", whole(f'{NAME}description: "Ship it. Do it."\n', ""), "out of the body"),
        (whole(f"{NAME}description:\n  - A\n  - Use when: x\n"), described('"A"'), 'drop "use when x"'),
        (described("Use when: x  # Why."), described('"Use when: x"'), "from a comment"),
        (described('"Ship it" means: ask "why"'), described("'Ship it\" means: ask \"why'"), "change the description"),
        (described('"Ship it.'), described("'\"Ship it.'"), "change the description"),
        (f"{FIELDS}---\n", whole(f'{NAME}description: "Other."\n', f"{FIELDS}---\n"), "from `description`"),
    ],
)
def test_the_gate_stops_a_fix_that_does_damage(before, after, cost):
    assert cost in "; ".join(costs_between(read_intent(before), read_intent(after)))
