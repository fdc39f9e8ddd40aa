"""`diff A..B`, and `--fail-on`."""

import json

import pytest

from tests.support.command import agentreads
from tests.support.git import committed, git
from tests.support.trees import write


@pytest.fixture
def history(tmp_path):
    """main gains b.md, and a branch from before that loses a.md. The working tree has something else again."""
    root = committed(tmp_path / "project", {"CLAUDE.md": "@a.md\n", "a.md": "A\n", "GEMINI.md": "G\n"})
    git(root, "switch", "--create", "topic")
    committed(root, {"CLAUDE.md": "None.\n"})
    git(root, "switch", "main")
    committed(root, {"CLAUDE.md": "@a.md\n@b.md\n", "b.md": "B\n"})
    return write(root, {"CLAUDE.md": "@c.md\n", "c.md": "C\n"})


@pytest.mark.parametrize(
    ("revisions", "expected"),
    [
        ("main..topic", {"lost a.md", "lost b.md"}),
        ("main...topic", {"lost a.md"}),
        ("HEAD^..", {"gained b.md"}),
        ("main..main", set()),
    ],
)
def test_two_revisions_are_compared_whatever_the_working_tree_holds(history, revisions, expected):
    data = json.loads(agentreads("diff", revisions, "--agent", "claude", "--format", "json", cwd=history).stdout)
    imports = [each for each in data["agents"][0]["changes"] if each["kind"] == "import"]
    assert {f"{each['change']} {each['path'][-4:]}" for each in imports} == expected
    assert len(data["until"]) >= 40


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("main..topic",), 0),
        (("main..topic", "--fail-on", "lost,cut"), 1),
        (("main..topic", "--fail-on", "cut"), 0),
        (("main..topic", "--fail-on", "lost", "--agent", "gemini"), 0),
        (("main..topic", "--fail-on", "lots"), 2),
        (("main..nowhere",), 2),
    ],
)
def test_the_exit_code(history, arguments, status):
    assert agentreads("diff", *arguments, cwd=history).returncode == status


def test_a_loss_of_an_agent_that_is_not_in_use_fails_nothing(tmp_path):
    root = committed(tmp_path / "project", {"CLAUDE.md": "C\n", "AGENTS.md": "A\n"})
    (root / "AGENTS.md").unlink()
    result = agentreads("diff", "HEAD", "--fail-on", "lost", cwd=root)
    assert (result.returncode, "lost" in result.stdout) == (0, True)


def test_the_text_ends_with_the_agents_in_use_on_either_side(tmp_path):
    root = committed(tmp_path / "project", {"CLAUDE.md": "C\n"})
    (root / "CLAUDE.md").rename(root / "GEMINI.md")
    last = agentreads("diff", "HEAD", cwd=root).stdout.splitlines()[-1]
    assert last.startswith("Checked for Claude Code (found CLAUDE.md) and Gemini CLI (found GEMINI.md). Name others")


def test_the_agents_in_use_come_first(history):
    assert agentreads("diff", "main..topic", cwd=history).stdout.startswith("Claude Code")
