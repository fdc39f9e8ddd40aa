"""Projects in which Copilot CLI, Cursor and OpenCode meet each other's files."""

import json
import os

import pytest

from agentreads.cli.main import main
from tests.conformance import case_format

BASE = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects": {"dir": True}, ".git/refs": {"dir": True}}
BASE |= {"src/api/users.ts": "x\n", "app/[id]/page.tsx": "x\n"}
RULE = ".github/instructions/api.instructions.md"
STEPS = " ".join(f"step{number}" for number in range(30))


def headed(*lines, body="Be brief."):
    return "\n".join(["---", *lines, "---", body, ""])


@pytest.fixture
def run(tmp_path, capsys):
    root = os.path.realpath(tmp_path)

    def run(tree, *arguments):
        case_format.build({"tree": BASE | tree, "cwd": ".", "home": "."}, root)
        main([arguments[0], root, *arguments[1:]])
        return capsys.readouterr().out

    return run


@pytest.fixture
def found(run):
    def found(tree, *agents):
        flags = [f"--agent={agent}" for agent in agents]
        return json.loads(run(tree, "check", "--format=json", *flags))["findings"]

    return found


def kinds(findings):
    return [(finding["code"], finding["severity"]) for finding in findings]


@pytest.mark.parametrize(
    ("agent", "root", "different"),
    [("opencode", ".opencode", "warning"), ("copilot", ".github", "error"), ("cursor", ".cursor", "error")],
)
@pytest.mark.parametrize("is_variant", [True, False])
def test_an_installers_variant_of_a_skill_is_only_a_hint(found, agent, root, different, is_variant):
    body = f"{STEPS} for {agent}" if is_variant else "Something else."
    tree = {
        ".claude/skills/a/SKILL.md": headed("name: a", "description: For Claude.", body=STEPS),
        f"{root}/skills/a/SKILL.md": headed("name: a", "description: For you.", body=body),
    }
    expected = [("file-drifted", "hint"), ("skill-name-duplicate", "hint")]
    assert sorted(kinds(found(tree, agent))) == (expected if is_variant else [("skill-name-duplicate", different)])


def test_an_order_that_holds_for_every_nested_file_is_told_once(found):
    tree = {f"{folder}AGENTS.md": f"In {folder}.\n" for folder in ("", "a/", "b/", "b/c/")}
    assert kinds(found(tree, "opencode")) == [("file-order-reversed", "hint")]


@pytest.mark.parametrize("holder", ["", "src/"])
def test_a_rule_that_has_arrived_no_longer_waits(run, tmp_path, holder):
    touch = f"--touch={os.path.realpath(tmp_path)}/src/api/users.ts"
    shown = run({holder + RULE: headed('applyTo: "src/**"')}, "show", "--agent=copilot", touch)
    (line,) = [line for line in shown.splitlines() if RULE in line]
    assert "after a touch" in line


def test_naming_a_rule_that_loads_by_itself_is_no_error(found):
    tree = {".github/copilot-instructions.md": f"See @{RULE}\n", RULE: headed('applyTo: "**"')}
    (finding,) = found(tree, "copilot")
    assert (finding["code"], finding["severity"], finding["fixes"]) == ("import-missing", "hint", [])


@pytest.mark.parametrize(
    ("agent", "path", "text", "name", "is_safe"),
    [
        ("copilot", ".github/instructions/a.instruction.md", headed('applyTo: "**"'), "a.instructions.md", True),
        ("copilot", ".github/instructions/a-instructions.md", headed('applyTo: "**"'), "a.instructions.md", True),
        ("copilot", ".github/copilot_instructions.md", "Be brief.\n", "copilot-instructions.md", True),
        ("copilot", ".github/instructions/notes.md", "Notes.\n", "notes.instructions.md", False),
        ("cursor", ".cursor/rules/notes.md", "Notes.\n", "notes.mdc", False),
        ("cursor", ".cursor/rules/a.md", "\ufeff" + headed("alwaysApply: true"), "a.mdc", True),
    ],
)
def test_only_what_is_surely_a_rule_is_renamed_unasked(found, agent, path, text, name, is_safe):
    (finding,) = found({path: text}, agent)
    assert [(fix["title"], fix["safe"]) for fix in finding["fixes"]] == [(f"Rename to {name}", is_safe)]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("src/**.ts", "Write `src/**/*.ts`"),
        (r"src\**\*.ts", "Write `src/**/*.ts`"),
        ("app/[id]/**", "Write `app/?id?/**`"),
        ("/gone/**", "cannot start with `/`"),
        ('""', "an empty `applyTo`"),
    ],
)
def test_a_slip_in_a_glob_has_one_finding_which_names_it(found, value, words):
    (finding,) = found({RULE: headed(f"applyTo: {value}")}, "copilot")
    assert finding["code"] == "rule-scope-ignored"
    assert words in finding["message"]


def test_a_remark_on_the_frontmatter_does_not_hide_a_dead_glob(found):
    findings = found({RULE: headed("description: Zig.", "applyTo: **/*.zig")}, "copilot")
    assert ("rule-scope-empty", "warning") in kinds(findings)


def test_the_fix_for_cursor_keeps_a_shared_rule_valid_yaml(run, tmp_path):
    tree = {
        ".claude/rules/a.md": headed('paths: "**/*.{ts,tsx}"', 'globs: "**/*.{ts,tsx}"'),
        ".cursor/rules/a.mdc": {"link": "../../.claude/rules/a.md"},
    }
    run(tree, "check", "--fix")
    assert 'globs: "**/*.ts,**/*.tsx"\n' in (tmp_path / ".claude/rules/a.md").read_text()


def test_a_link_to_another_agents_folder_of_rules_gives_cursor_none(found):
    tree = {".claude/rules/a.md": "A.\n", ".claude/rules/b.md": "B.\n", ".cursor/rules": {"link": "../.claude/rules"}}
    (finding,) = found(tree, "claude", "cursor")
    assert "Cursor reads none of these rules" in finding["message"]


def test_an_entry_written_from_dot_opencode_matches_nothing(found):
    tree = {
        "AGENTS.md": "A.\n",
        "opencode.json": '{"instructions": ["rules/*.md"]}',
        ".opencode/AGENTS.md": "B.\n",
        ".opencode/rules/a.md": headed("globs: src/**"),
    }
    assert ("rule-scope-empty", "warning") in kinds(found(tree, "opencode"))
