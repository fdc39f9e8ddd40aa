"""What OpenCode's authors trip on, through `check` and `show`."""

import json
import os

import pytest

from agentreads.cli.main import main
from tests.conformance import case_format

BASE = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects": {"dir": True}, ".git/refs": {"dir": True}}
BASE |= {"AGENTS.md": "Use tabs.\n", "opencode.json": "{}\n"}
SKILL = ".opencode/skills/a/SKILL.md"


def skill(*lines):
    return "\n".join(["---", *lines, "---", "Body.", ""])


def run(tree, tmp_path, capsys, command):
    root = os.path.realpath(tmp_path)
    case_format.build({"tree": BASE | tree, "cwd": ".", "home": "."}, root)
    main([command, root, "--agent", "opencode", "--format", "json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("tree", "code", "words"),
    [
        ({"AGENTS.md": "@docs/a.md\n", "docs/a.md": "A.\n"}, "import-unsupported", "OpenCode"),
        ({"AGENTS.md": "", "CLAUDE.md": "Use tabs.\n"}, "file-shadowed", "though it is empty"),
        ({SKILL: skill("description: A.")}, "skill-name-missing", "OpenCode skips"),
        ({SKILL: skill("name: a")}, "skill-description-missing", "OpenCode skips"),
        ({SKILL: skill("name: a", "description: A.", "argument-hint: [a] [b]")}, "skill-frontmatter-invalid", "skips"),
        ({SKILL: skill("name: a", "description: Fixes issue #12")}, "skill-description-misread", "comment"),
        (
            {SKILL: skill("name: a", "description: A.", "disable-model-invocation: true")},
            "skill-field-ignored",
            "still told",
        ),
        (
            {
                SKILL: skill("name: a", "description: A."),
                ".agents/skills/a/SKILL.md": skill("name: a", "description: B."),
            },
            "skill-name-duplicate",
            "by chance",
        ),
        (
            {"opencode.json": '{"instructions": ["r/*.mdc"]}', "r/a.mdc": skill("globs: *.py")},
            "rule-scope-ignored",
            "whole in every request",
        ),
        (
            {"opencode.json": '{"instructions": ["**/AGENTS.md"]}', "node_modules/x/AGENTS.md": "X.\n"},
            "agent-config-invalid",
            "node_modules",
        ),
        (
            {"opencode.json": '{"permission": {"skill": {"a": "deny", "*": "allow"}}}'},
            "agent-config-invalid",
            "Write it first",
        ),
        (
            {"opencode.json": '{"skills": ["t"]}', "t/.keep": "", "pkg/AGENTS.md": "P.\n"},
            "agent-config-invalid",
            "working directory",
        ),
        ({"opencode.json": '{"instructions": "a.md"}'}, "agent-config-invalid", "does not start"),
        ({".opencode/AGENTS.md": "O.\n"}, "agent-config-invalid", "only after reading"),
        ({"pkg/AGENTS.md": "P.\n"}, "file-order-reversed", "last word"),
        ({SKILL: '---js\n{name: "a", description: "A"}\n---\n'}, "skill-frontmatter-invalid", "JavaScript"),
    ],
)
def test_a_trap_has_a_finding(tree, code, words, tmp_path, capsys):
    findings = run(tree, tmp_path, capsys, "check")["findings"]
    assert any(found["code"] == code and words in found["message"] for found in findings), findings


def test_sound_settings_have_none(tmp_path, capsys):
    text = '// ours\n{"n": {env:N}, "instructions": ["https://example.com/a.md", "{file:gone}", "a.md",]}'
    assert run({"opencode.jsonc": text, "a.md": "A.\n"}, tmp_path, capsys, "check")["findings"] == []


def test_javascript_is_not_evaluated(tmp_path, capsys):
    (load,) = run({SKILL: '---js\n{name: "f", description: "Sum " + (1 + 1)}\n---\n'}, tmp_path, capsys, "show")[
        "loads"
    ]
    assert [found["description"] for found in load["skills"] if found["name"] in ("a", "f")] == [""]
