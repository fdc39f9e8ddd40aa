"""Which files and skills Cursor finds. No recording holds these: they follow its client's source and its manual."""

from pathlib import Path

import pytest

from agentreads.agents.cursor import AGENT
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Host, Launch, Touch
from tests.support.trees import Link, write

ALWAYS = "---\nalwaysApply: true\n---\nBody\n"
GIT = {".git/HEAD": "ref: refs/heads/main\n"}
RULE = ".cursor/rules/a.mdc"


def skill(fields="description: Does it."):
    return f"---\n{fields}\n---\nBody\n"


@pytest.fixture
def load(tmp_path):
    def run(files, touch=None, git=GIT):
        write(tmp_path / "repo", git | files)
        touches = (Touch(str((tmp_path / "repo" / touch).parent), str(tmp_path / "repo" / touch)),) if touch else ()
        return AGENT.load(Snapshot(), Launch(str(tmp_path / "repo"), Host(str(tmp_path / "home")), touches=touches))

    return run


def names(load):
    return [Path(file.path).relative_to(load.launch.cwd).as_posix() for file in load.loaded]


def test_no_name_hides_another(load):
    order = [".cursorrules", RULE, "CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"]
    assert names(load({name: ALWAYS + name for name in order})) == order


@pytest.mark.parametrize(
    ("files", "touch", "loaded"),
    [
        ({".cursor/rules/a.md": ALWAYS, ".cursor/rules/b.MDC": ALWAYS}, None, []),
        ({".cursor/rules/AGENTS.md": "A"}, ".cursor/rules/x", [".cursor/rules/AGENTS.md"]),
        ({".cursor/rules/.b/.c.mdc": ALWAYS}, None, [".cursor/rules/.b/.c.mdc"]),
        ({RULE: Link("../../r.txt"), "r.txt": ALWAYS, ".cursor/rules/loop": Link(".")}, None, [RULE]),
        ({"AGENTS.md": Link("../out.md"), "../out.md": "A", "../CLAUDE.md": "B"}, None, []),
        ({".claude/rules/a.md": "A", "AGENTS.override.md": "B", "a/.cursorrules": "C"}, "a/x", []),
        ({"../home/.claude/CLAUDE.md": "A", f"../home/{RULE}": ALWAYS}, None, []),
        ({".claude/CLAUDE.md": "A"}, None, []),
        ({".claude/CLAUDE.md": "A"}, ".claude/x", [".claude/CLAUDE.md"]),
        ({"a/AGENTS.md": "A", f"a/{RULE}": ALWAYS}, "b/x", []),
        ({"a/AGENTS.md": "A", f"a/{RULE}": ALWAYS}, "a/b/x", [f"a/{RULE}", "a/AGENTS.md"]),
        ({".gitignore": "a/\n", "a/AGENTS.md": "A"}, "a/x", []),
        ({".gitignore": ".cursor/\nAGENTS.md\n", RULE: ALWAYS, f"a/{RULE}": ALWAYS}, "a/x", [RULE]),
        ({".gitignore": "AGENTS.md\n", "a/AGENTS.md": "A"}, "a/x", ["a/AGENTS.md"]),
        ({".cursorignore": "*.md\n*.mdc\n", "AGENTS.md": "A", RULE: ALWAYS}, None, [RULE]),
        ({"Build/a/AGENTS.md": "A"}, "Build/a/x", []),
        ({"AGENTS.md": "A", "CLAUDE.md": Link("AGENTS.md")}, None, ["AGENTS.md"]),
        ({"AGENTS.md": Link("a/AGENTS.md"), "a/AGENTS.md": "A"}, "a/x", ["AGENTS.md"]),
        ({"AGENTS.md": "A", "CLAUDE.md": "A"}, None, ["AGENTS.md"]),
        ({"AGENTS.md": b"\x89PNG\r\n\0\0"}, None, []),
        ({RULE: "---\nglobs: *.ts\n---\nBody"}, "a/x.ts", [RULE]),
        ({RULE: "---\nglobs: *.ts\n---\nBody"}, "a/x.py", []),
        ({".agents/skills/a/SKILL.md": skill("alwaysApply: true")}, None, [".agents/skills/a/SKILL.md"]),
    ],
)
def test_files(load, files, touch, loaded):
    assert names(load(files, touch)) == loaded


def test_nested_files_need_a_repository(load):
    assert names(load({"AGENTS.md": "A", "a/AGENTS.md": "B"}, "a/x", git={})) == ["AGENTS.md"]


@pytest.mark.parametrize(
    ("name", "content", "sent"),
    [
        ("AGENTS.md", "\ufeff---\r\na: b\r\n---\r\n@b.md", "---\na: b\n---\n@b.md"),
        ("AGENTS.md", "a\r\n" + "b\n" * 20, "a\r\n" + "b\n" * 20),
        ("AGENTS.md", "café".encode("latin-1"), "café"),
        (RULE, ALWAYS.encode("utf-16"), "Body"),
    ],
)
def test_text(load, name, content, sent):
    assert load({name: content}).loaded[0].document.text() == sent


def test_only_a_rule_with_a_description_alone_is_listed(load):
    files = {RULE: skill(f"description: {'é' * 2000}"), ".cursor/rules/b.mdc": skill("description: d\nglobs: a")}
    assert [(rule.path, rule.description) for rule in load(files).scoped] == [(RULE, "é" * 1536)]


@pytest.mark.parametrize(
    ("fields", "status", "description"),
    [
        ("name: other\ndescription: d", "listed", "d"),
        (f"description: {'d' * 2000}", "listed", "d" * 1536),
        ("name: a", "listed", ""),
        ("description: Use when: x", "listed", ""),
        ("description: d\npaths: [a]", "on-demand", "d"),
        ("description: d\npaths: [a]\nglobs: x.ts", "on-demand", "d"),
        ("description: d\nglobs: a, x.ts", "listed", "d"),
        ("description: d\ndisable-model-invocation: true", "hidden", "d"),
        ("description: d\ndisable-model-invocation: 'true'", "listed", "d"),
        ("description: d\nmetadata:\n  surfaces: [sdk]", "disabled", "d"),
        ("description: d\nmetadata:\n  surfaces: [ide]", "listed", "d"),
    ],
)
def test_a_skills_keys(load, fields, status, description):
    (found,) = load({".cursor/skills/a/SKILL.md": skill(fields)}, "x.ts").skills.skills
    assert (found.name, found.status.value, found.description) == ("a", status, description)


def test_where_skills_are_found(load):
    found = [
        (".cursor/rules/r", "listed"),
        (".claude/skills/x", "listed"),
        (".agents/skills/1/2/3/4/5/6/7/8/9/10", "listed"),
        (".cursor/skills/x", "shadowed"),
        ("../home/.cursor/skills/x", "listed"),
        ("a/.agents/skills/x", "listed"),
    ]
    missed = [".agents/skills/1/2/3/4/5/6/7/8/9/10/11", ".cursor/skills/build", ".codex/skills/.system/s"]
    files = {f"{folder}/SKILL.md": skill() for folder in (*dict(found), *missed, "b/.agents/skills/x")}
    result = load(files, "a/x")
    expected = [(Path(result.launch.cwd, folder, "SKILL.md").resolve(), status) for folder, status in found]
    assert [(Path(each.path), each.status.value) for each in result.skills.skills] == expected
