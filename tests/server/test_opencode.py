"""OpenCode in the editor."""

import json

import pytest

from tests.support.client import uri
from tests.support.trees import write

SKILL = ".opencode/skills/a/SKILL.md"
FILES = {
    "AGENTS.md": "Top\n",
    "opencode.json": '{"instructions": ["docs/a.md"]}\n',
    "docs/a.md": "Inner\n",
    SKILL: "---\nname: a\ndescription: About a.\n\n---\nBody.\n",
}


@pytest.fixture
def client(editor, repo):
    return editor(write(repo, FILES), options={"agents": ["opencode"]})


def test_the_views(client, repo):
    client.open(repo / "AGENTS.md")
    at = {"uri": uri(repo / "AGENTS.md")}
    text = client.request("agentreads/preview", at)["text"]
    assert f"Top\n\nInstructions from: {repo / 'docs/a.md'}\nInner\n" in text
    assert "a.md" in json.dumps(client.request("agentreads/tree", at))
    assert "OpenCode" in json.dumps(client.request("agentreads/status", at))


def test_a_skill_has_hovers_and_completions(client, repo):
    client.open(repo / SKILL)
    assert "which may be any text" in client.hover(repo / SKILL, "name")
    offered = client.request("textDocument/completion", client.at(repo / SKILL, "\n\n---", 1))
    assert "license" in json.dumps(offered)
