"""Slips in the frontmatter of a file in `.claude/rules` end in the scope that was meant."""

import pytest
import yaml

RULE = ".claude/rules/a.md"
MATCHED = {"src/a.ts": "", "a.ts": ""}
BOTH = ["src/**", "*.ts"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("written", "line", "paths"),
    [
        ("paths: src/**\n---\n", 1, "src/**"),
        ("---\npaths: src/**\n\n", 2, "src/**"),
        ("--\npaths: src/**\n--\n", 1, "src/**"),
        ("---\npaths src/**\n---\n", 2, ["src/**"]),
        ("---\npaths = src/**, *.ts\n---\n", 2, BOTH),
        ('---\npaths: "src/**", "*.ts"\n---\n', 2, BOTH),
        ('---\npaths: ["src/**", "*.ts"\n---\n', 2, BOTH),
        ('---\npaths: "src/**\n---\n', 2, ["src/**"]),
        ('---\npaths:\n  - "src/**\n  - *.ts\n---\n', 2, BOTH),
        ("---\npaths:\n-src/**\n-*.ts\n---\n", 3, BOTH),
        ("---\npaths:\n  -src/**\n  -*.ts\n---\n", 2, BOTH),
        ("---\npaths: “src/**”\n---\n", 2, ["src/**"]),
        ("---\npaths:\n  - My Docs/**\n  - *.ts\n---\n", 2, ["My Docs/**", "*.ts"]),
        ("paths:\n  - src/**\n  - *.ts\n---\n", 1, BOTH),
        ('---\npaths:\n  - "app/\\\\[id\\\\]/**"\n  - *.{ts,js}\n---\n', 2, ["app/\\[id\\]/**", "*.{ts,js}"]),
        ("---\npaths:\n  - [a-c]/**\n  - ./a.ts\n---\n", 2, ["[a-c]/**", "/a.ts"]),
    ],
)
def test_a_slip_ends_in_the_scope_that_was_meant(check, written, line, paths, end):
    (found,) = check.loud({RULE: f"{written}# Rule\n\nText.\n".replace("\n", end).encode(), **MATCHED})
    assert check.described(found)[1::2] == (line, "rule-scope-ignored")
    assert found.fixes[0].is_safe
    above, fields, body = check.fix(found).split(f"---{end}")
    assert (above, yaml.safe_load(fields), body.split()) == ("", {"paths": paths}, ["#", "Rule", "Text."])
    assert check.loud() == []


@pytest.mark.parametrize(
    "written", ["---\ndescription: Types\n  paths: src/**\n---\nText.\n", "# Rule\n\n---\npaths: src/**\n---\nText.\n"]
)
def test_a_slip_with_two_meanings_has_an_unsafe_fix(check, written):
    (found,) = check.loud({RULE: written})
    assert not found.fixes[0].is_safe
    assert "src/**" in yaml.safe_load(check.fix(found).split("---\n")[1])["paths"]


@pytest.mark.parametrize(
    "written",
    [
        "paths: always write them from the root.\n",
        "paths are relative.\n",
        "paths: relative\n\nnames: short\n",
        "# Rules\n\nScope a rule like this:\n\n---\npaths: src/**\n---\n",
        "```yaml\n---\npaths: src/**\n---\n```\n",
        "```yaml\npaths: src/**\n```\n",
        "---\npaths: **/*.ts\n---\nClaude Code repairs this.\n",
        "---\npaths:\n- src/**\n---\nText.\n",
    ],
)
def test_text_and_examples_are_no_scope(check, written):
    assert check.loud({RULE: written, **MATCHED}) == []


@pytest.mark.parametrize(
    "written",
    [
        "---\npaths:\n  - src/**\n\n- Use types, always\n\n---\nText.\n",
        "---\npaths:\n  - src/**\n- Use types, always\n",
        "---\npaths: *.ts\n  Use types, always\n---\nText.\n",
    ],
)
def test_no_fix_makes_patterns_of_prose(check, written):
    found = check.loud({RULE: written})
    assert not [edit for each in found for fix in each.fixes for edit in fix.edits if "Use types" in edit.text]


@pytest.mark.parametrize("fields", ["globs src/**", "description Types\nalwaysApply: true"])
def test_mistyped_fields_do_not_become_text_unasked(check, fields):
    (found,) = check.loud({RULE: f"---\n{fields}\n---\nText.\n"})
    assert [fix.is_safe for fix in found.fixes] == [False]
