"""What a call replaces, runs and attaches against the author's will."""

import pytest

from tests.support.trees import Link

PATH = ".claude/skills/a/SKILL.md"
HINT = "argument-hint: <file>\n"


def skill(body, keys=""):
    return f"---\nname: a\ndescription: Does a.\n{keys}---\n{body}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "meaning"),
    [
        ('```sh\nclean() {\n  rm "${2}" "$1"\n}\n```', "a parameter of a shell function"),
        ('```sh\n#!/bin/sh\nrm "$1"\n```', "a parameter of a script"),
        ("Run `awk 'NR>1 {print $1}'`.", "a field of awk"),
        ("```\nawk -F: '\n  { n += $1 }\n'\n```", "a field of awk"),
        ("Use `WHERE id = $1`.", "a parameter of SQL"),
        ("`perl -pe 's/(a)/$1/'`", "a group of a pattern"),
        ("```js\nconst b = $1;\n```", "a part of the code"),
        ("It is $1/month.", "a price"),
        ("From $1 to $20.", "a price"),
    ],
)
def test_an_accident_is_escaped_safely(check, body, meaning, newline):
    text = skill(f"Take $0.\n\n{body}", HINT).replace("\n", newline)
    (finding,) = check.loud({PATH: text}, "claude")
    assert finding.code == "skill-argument-accidental"
    assert finding.message.startswith(f"$1 is {meaning} here, but Claude Code replaces it")
    assert "2 words" in finding.message
    assert finding.fixes[0].is_safe
    assert check.fix(finding) == text.replace("$1", "\\$1")


@pytest.mark.parametrize(
    ("body", "keys"),
    [
        ("Move $0 to $1.", ""),
        ("```sh\ngh pr view $0\n```", ""),
        ("```sh\nf() { true; }\ncp $0 $1\nawk '{ n++ }' $1\n```", HINT),
        ("```sql\nSELECT * FROM $0 WHERE id = $1\n```", HINT),
        ("Keep the cost of $0 under $20.", HINT),
        ("Move $from to $1.", "arguments: from to\n"),
        ("$10, $1.50, $1,000, US$5, \\$1, ${1} and `awk '{print $1}'`.", ""),
        ("Status: !`git status`\n\n```!\ndate\n```", ""),
        ("```\nx=!`date`\n```\nSay `ship !` or `go`.", ""),
        ("See @README.md, @gone.md, @/no/file.md, `@ref.md` and @${CLAUDE_SKILL_DIR}/ref.md.", ""),
        ("**${CLAUDE_SKILL_DIR}/ref.md**, ${CLAUDE_SKILL_DIR}/<name>.md and ${CLAUDE_SKILL_DIR}/*.py", ""),
        ('date > ${CLAUDE_SKILL_DIR}/last.txt; cat ${CLAUDE_SKILL_DIR}/last.txt "${CLAUDE_SKILL_DIR}/a b.md"', ""),
        ("${CLAUDE_SKILL_DIR}/.venv/bin/python", ""),
    ],
)
def test_what_is_meant_or_spared_is_left_alone(check, body, keys):
    beside = {f".claude/skills/a/{name}": "Text.\n" for name in ("ref.md", "README.md", "a b.md")}
    assert check.run({PATH: skill(body, keys), "README.md": "", ".gitignore": ".venv/\n"} | beside, "claude") == []


@pytest.mark.parametrize("path", [PATH, ".claude/commands/a.md"])
def test_counting_from_one_is_a_guess_that_leaves_shell_alone(check, path):
    text = skill("Move $1 to $2.\n\n```sh\nf() { echo \\$1; }\n```", HINT)
    (finding,) = check.loud({path: text}, "claude")
    assert [(fix.title, fix.is_safe) for fix in finding.fixes] == [("Write $0 for $1 and $1 for $2", False)]
    assert check.fix(finding) == text.replace("$1 to $2", "$0 to $1")


def test_accidents_of_one_kind_are_one_finding_with_one_fix(check):
    text = skill("```sql\nWHERE a = $1 AND b = $2\nLIMIT $3\n```\n\nUse `WHERE id = $1`.")
    (finding,) = check.loud({PATH: text}, "claude")
    assert (len(finding.related), check.fix(finding)) == (2, text.replace("$", "\\$"))


@pytest.mark.parametrize("body", ['```sh\necho "Usage: $0 <id>"\n```', "Bind values with `$1`, `$2`."])
def test_an_accident_that_costs_little_is_a_hint(check, body):
    assert [finding.severity.label for finding in check.run({PATH: skill(body)}, "claude")] == ["hint"]


def test_sql_that_the_hint_gives_a_word_is_only_a_guess(check):
    (finding,) = check.loud({PATH: skill("`WHERE id = $1`", "argument-hint: <table> <id>\n")}, "claude")
    assert [(fix.title, fix.is_safe) for fix in finding.fixes] == [("Write \\$1", False)]


def test_code_that_may_take_an_argument_gets_both_fixes(check):
    (finding,) = check.loud({PATH: skill('```sh\nrm "$1"\n```')}, "claude")
    assert [(fix.title, fix.is_safe) for fix in finding.fixes] == [("Write \\$1", False), ("Write $0 for $1", False)]


@pytest.mark.parametrize(
    ("body", "title"),
    [("`WHERE id = $1`", "Write \\$1 (Codex would get the backslash too)"), ("It is $1/month.", "Write \\$1")],
)
def test_a_backslash_in_code_costs_the_agents_that_keep_it(check, body, title):
    (finding,) = check.loud({PATH: skill(body), ".agents/skills": Link("../.claude/skills")}, "claude codex")
    assert (finding.agents, finding.fixes[0].title) == (("claude",), title)


@pytest.mark.parametrize("body", ["```md\n- !`date`\n```", "Write `` !`date` ``.", "````\n```!\ndate\n```\n````"])
def test_an_example_that_runs(check, body):
    (finding,) = check.loud({PATH: skill(body)}, "claude")
    assert finding.code == "skill-command-accidental"
    assert finding.message.startswith('Claude Code runs "date" at each call')
    assert check.loud({PATH: skill(body.replace("!", "\\!"))}, "claude") == []


@pytest.mark.parametrize(
    ("body", "fixed", "is_safe"),
    [
        ("See @ref.md.", "See @${CLAUDE_SKILL_DIR}/ref.md.", True),
        ("```\n@./ref.md#L1\n```", "```\n@${CLAUDE_SKILL_DIR}/ref.md#L1\n```", True),
        ("Read ${CLAUDE_SKILL_DIR}/reff.md.", "Read ${CLAUDE_SKILL_DIR}/ref.md.", False),
        ("`cat ${CLAUDE_SKILL_DIR}/Ref.md`", "`cat ${CLAUDE_SKILL_DIR}/ref.md`", True),
    ],
)
def test_a_path_that_a_call_does_not_find(check, body, fixed, is_safe):
    (finding,) = check.loud({PATH: skill(body), ".claude/skills/a/ref.md": "Text.\n"}, "claude")
    assert (finding.code, finding.fixes[0].is_safe) == ("skill-link-missing", is_safe)
    assert check.fix(finding) == skill(fixed)


@pytest.mark.parametrize("keys", ["", HINT])
def test_counting_anew_leaves_a_price_alone(check, keys):
    text = skill("Review $1.\n\nThe budget is $5.", keys)
    (finding,) = [each for each in check.loud({PATH: text}, "claude") if "counts" in each.message]
    assert check.fix(finding) == text.replace("$1", "$0")


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [("```diff\n!`git diff`\n```", False), ("```yaml\nexample: !`date`\n```", True), ("```\n!`date`\n```", True)],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_fence_for_a_commands_output_is_no_example(check, body, is_reported, newline):
    assert bool(check.loud({PATH: skill(body).replace("\n", newline)}, "claude")) == is_reported


KIT = {"p/.claude-plugin/plugin.json": '{"name": "p"}', "p/scripts/build.sh": "", "p/commands/ref.txt": "Text.\n"}


@pytest.mark.parametrize(
    ("body", "fixed"),
    [
        ("Run ${CLAUDE_PLUGIN_ROOT}/scripts/biuld.sh.", "Run ${CLAUDE_PLUGIN_ROOT}/scripts/build.sh."),
        ("See @ref.txt.", "See @${CLAUDE_PLUGIN_ROOT}/commands/ref.txt."),
    ],
)
def test_a_path_in_a_plugins_command(check, body, fixed):
    (finding,) = check.loud(KIT | {"p/commands/c.md": skill(body)}, "claude")
    assert (finding.code, check.fix(finding)) == ("skill-link-missing", skill(fixed))
    assert check.loud() == []


def test_a_skill_about_plugins_names_the_readers_files(check):
    body = "In hooks.json, write `${CLAUDE_PLUGIN_ROOT}/scripts/validate.sh`."
    assert check.loud(KIT | {"p/skills/a/SKILL.md": skill(body)}, "claude") == []
