"""Rules with a scope, in `check` and `diff`."""

import json

import pytest

from tests.support.command import agentreads
from tests.support.git import committed
from tests.support.trees import write

RULE = ".claude/rules/a.md"
OVER = [f"{RULE} warning launch-over-budget"]


def rule(glob, tokens=2):
    return (f'---\npaths: ["{glob}"]\n---\n' if glob else "") + "abc " * tokens


def budget(tokens):
    return {"agentreads.toml": f"token-budget = {tokens}\n"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({RULE: rule("src/**", 11_000), "src/a.ts": ""}, OVER),
        ({RULE: rule("**/*.{js,TS}", 11_000), "src/deep/a.ts": ""}, OVER),
        ({RULE: rule("src/**", 11_000), "lib/a.ts": ""}, []),
        ({RULE: rule("src/**", 11_000), "src/a.ts": "", ".gitignore": "*.ts\n"}, []),
        ({f"pkg/{RULE}": rule("src/**", 11_000), "pkg/src/a.ts": ""}, [f"pkg/{OVER[0]}"]),
    ],
)
def test_a_scoped_rule_counts_against_the_budget_if_a_file_matches(found, files, expected):
    assert [each for each in found(files | budget(100)) if "budget" in each] == expected


@pytest.mark.parametrize(("other", "expected"), [("lib/**", []), ("src/*.ts", OVER)])
def test_rules_add_up_only_if_one_file_brings_both(found, other, expected):
    files = {RULE: rule("src/**", 7000), ".claude/rules/b.md": rule(other, 6000), "src/a.ts": "", "lib/a.ts": ""}
    assert found(files | budget(10_000)) == expected


@pytest.mark.parametrize(
    ("before", "after", "change", "reason"),
    [
        ("src/**", None, "changed", "lost its scope: it loads in every session, not only for src/**"),
        (None, "src/**", "changed", "gained a scope: it loads only for src/**"),
        ("src/**", "*.ts", "changed", "changed its scope: it loads for *.ts, and did for src/**"),
        (None, "gone/**", "lost", "gained a scope: it loads only for gone/**; no file matches its scope"),
        ("old/**", "old/**", "lost", "no file matches its scope"),
        ("new/**", "new/**", "gained", "a file now matches its scope"),
    ],
)
def test_diff_tells_a_change_of_scope_in_words(tmp_path, before, after, change, reason):
    committed(tmp_path, {RULE: rule(before), "src/a.ts": "", "old/b.ts": ""})
    write(tmp_path, {RULE: rule(after)})
    (tmp_path / "old").rename(tmp_path / "new")
    output = json.loads(agentreads("diff", "HEAD", "--agent=claude", "--format=json", cwd=tmp_path).stdout)
    assert [(each["change"], each["reason"]) for each in output["agents"][0]["changes"]] == [(change, reason)]


@pytest.mark.parametrize(("named", "count"), [("CLAUDE.md", 1), (".claude/rules/a.md", 1), ("api/CLAUDE.md", 0)])
def test_a_dead_glob_is_told_for_the_named_file_and_what_it_imports(repo, named, count):
    rule = "---\npaths: gone/*.ts\n---\nText.\n"
    write(repo, {".claude/rules/a.md": rule, "api/CLAUDE.md": "Text.\n"})
    write(repo, {"CLAUDE.md": "@docs/b.md\n", "docs/b.md": "@../.cursor/rules/b.mdc\n", "src/a.ts": ""})
    write(repo, {".cursor/rules/b.mdc": "---\nglobs: gone/*.ts\n---\nText.\n"})
    assert agentreads("check", named, cwd=repo).stdout.count("rule-scope-empty") == count
