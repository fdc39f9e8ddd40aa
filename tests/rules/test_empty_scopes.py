"""Globs that match no file."""

import pytest

from tests.support.trees import Link, write

RULE = ".claude/rules/api.md"
CODE = {"src/server/api/users.ts": "", "src/main.ts": ""}
EMPTY = [("rule-scope-empty", "warning")]


def rule(*globs):
    return "---\npaths:\n" + "".join(f'  - "{glob}"\n' for glob in globs) + "---\nBe brief.\n"


def test_a_rule_and_a_skill_whose_patterns_all_match_nothing(check):
    rule_finding, skill_finding = check(
        """
        --- .claude/rules/dead.md
        ---
        paths: lib/**/*.ts, **/*.rb
               ^^^^^^^^^^^ rule-scope-empty
        ---
        Be brief.
        --- .claude/rules/live.md
        ---
        paths: lib/**/*.ts, src/**/*.ts
        ---
        Be kind.
        --- .claude/skills/ship/SKILL.md
        ---
        name: ship
        description: Ship it.
        paths: deploy/**
               ^^^^^^^^^ rule-scope-empty
        ---
        Go.
        """,
        "claude",
        more=CODE,
    )
    assert "`lib/**/*.ts` or the other pattern, so Claude Code never loads this rule." in rule_finding.message
    assert "never lists this skill" in skill_finding.message


@pytest.mark.parametrize(
    "files",
    [
        {RULE: rule("dist/**")},
        {RULE: rule("src/**/*.generated.ts")},
        {RULE: rule("reports/**/*.{html,xml}"), ".gitignore": "reports/\n"},
        {RULE: rule("**/*.log"), ".gitignore": "*.log\n"},
        {RULE: rule("**/*.log"), "src/.gitignore": "*.log\n", "src/a.log": ""},
        {RULE: rule("**/cache/*.json"), "src/.gitignore": "cache/\n", "src/cache/a.json": ""},
        {RULE: rule("shared/**/*.ts"), "shared": Link("src/server")},
        {RULE: rule("engine/**/*.c"), ".gitmodules": '[submodule "e"]\n\tpath = engine\n', "engine/": ""},
        {RULE: rule("lib/**"), ".git/info/sparse-checkout": "/src/\n"},
        {RULE: rule("{{package}}/**")},
        {f"templates/node/{RULE}": rule("lib/**"), "templates/node/package.json": "{}"},
        {f"kits/go/{RULE}": rule("**/*.go"), "kits/go/README.md": "A kit.\n"},
        {f".claude/rules/{kind}.md": rule(f"**/*.{kind}") + kind for kind in ("go", "rs", "rb")},
        {
            ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: A.\npaths: src/**/*.ts\n---\nGo.\n",
            "web/CLAUDE.md": "Web.\n",
        },
    ],
)
def test_what_may_be_meant_for_other_files_is_left_alone(check, files):
    assert check.codes(CODE | files, "claude") == []


def test_a_catalogue_and_a_home_are_left_alone(check, home):
    write(home, {RULE: rule("lib/**")})
    assert check.codes({f".claude/rules/{n}.md": rule(f"{n}/**") + n for n in "abc"}, "claude", home) == []
    assert check.codes(CODE, "claude", home) == EMPTY * 3


def test_ignored_folders_do_not_excuse_a_pattern_that_does_not_name_them(check):
    assert check.codes(CODE | {RULE: rule("**/*.py"), ".gitignore": "env/\n", "env/a.py": ""}, "claude") == EMPTY


@pytest.mark.parametrize("text", [rule("./lib/**"), "---\npaths: []\n---\nBe brief.\n"])
def test_a_scope_that_is_written_wrongly_gets_only_that_finding(check, text):
    assert check.codes(CODE | {RULE: text}, "claude") == [("rule-scope-ignored", "warning")]


@pytest.mark.parametrize(
    ("old", "more", "new", "is_certain"),
    [
        ("src/api/**/*.ts", {}, "src/server/api/**/*.ts", True),
        ("/server/api/*.ts", {}, "/src/server/api/*.ts", True),
        ("src/users.ts", {}, "src/server/api/users.ts", True),
        ("src/api/**/*.ts", {"docs/api/a.md": ""}, "src/server/api/**/*.ts", True),
        ("src/api/**/*.ts", {"tests/api/a.ts": ""}, "src/server/api/**/*.ts", True),
        ("src/api/**/*.ts", {"web/api/a.ts": ""}, "src/server/api/**/*.ts", False),
        ("lib/api/**", {}, "src/server/api/**", False),
        ("src/sever/**", {}, "src/server/**", False),
    ],
)
def test_the_fix_names_the_new_place(check, old, more, new, is_certain):
    (finding,) = check.loud(CODE | more | {RULE: rule(old)}, "claude")
    assert finding.fixes[0].is_certain is is_certain
    assert check.fix(finding) == rule(new)


def test_two_folders_that_are_as_likely_are_both_guesses(check):
    (finding,) = check.loud(CODE | {"src/client/api/a.ts": "", RULE: rule("src/api/**")}, "claude")
    assert "Did you mean `src/client/api` or `src/server/api`?" in finding.message
    assert [fix.is_certain for fix in finding.fixes] == [False, False]


def test_each_entry_of_instructions_is_judged_by_itself(check):
    *_, folder = check(
        """
        --- opencode.json
        {"instructions": [
          "docs/*.md", "https://example.com/a.md", "~/a.md", "notes.md", "deps/a/*.md",
          "guide/*.md",
           ^^^^^^^^^^ rule-scope-empty
          "docs"]}
           ^^^^ rule-scope-empty
        """,
        more={"docs/a.md": "A.\n", "deps/a/b.md": "B.\n", ".gitignore": "notes.md\ndeps/\n"},
    )
    assert "as in `docs/*.md`" in folder.message


@pytest.mark.parametrize(
    ("name", "key"), [(".github/instructions/a.instructions.md", "applyTo"), (".cursor/rules/a.mdc", "globs")]
)
def test_other_agents_rules(check, name, key):
    text = f"---\n{key}: src/api/**\n---\nBe brief.\n"
    (finding,) = check.loud(CODE | {name: text, f"templates/a/{name}": text, "templates/a/a.ts": ""})
    assert finding.fixes[0].is_safe
    assert check.fix(finding) == text.replace("src/", "src/server/")
