"""Copilot CLI in the editor."""

import json

import pytest

from tests.support.client import uri
from tests.support.trees import write

OWN = ".github/copilot-instructions.md"
LISTED, BARE, DEAD = (f".github/instructions/{name}.instructions.md" for name in ("listed", "bare", "dead"))
FILES = {
    OWN: "Top\n@../docs/a.md\n",
    LISTED: '---\napplyTo: ["src/**"]\ndescription: Source\n---\nScoped @../../docs/a.md\n',
    BARE: "Always\n",
    DEAD: "---\napplyTo: /src/**\n---\nDead\n",
    "docs/a.md": "Inner\n",
    "src/a.ts": "",
}


@pytest.fixture
def client(editor, repo):
    return editor(write(repo, FILES), options={"agents": ["copilot"]})


def test_hovers_say_where_vs_code_differs(client, repo):
    for name in (OWN, LISTED, BARE):
        client.open(repo / name)
    assert "Copilot in VS Code leaves it literal" in client.hover(repo / OWN, "@../docs")
    assert "whose `applyTo` is a list" in client.hover(repo / LISTED, "---")
    assert "no imports in a rule" in client.hover(repo / LISTED, "@../../docs")
    assert "only lists a rule that has no `applyTo`" in client.hover(repo / BARE, "Always")


def test_a_dead_glob_is_underlined_and_has_a_fix(client, repo):
    client.open(repo / DEAD)
    client.wait_for_codes(repo / DEAD, "rule-scope-ignored")
    assert client.actions(repo / DEAD, "/src/**")[0]["title"].startswith("Write src/**")


def test_the_views(client, repo):
    client.open(repo / OWN)
    at = {"uri": uri(repo / OWN)}
    text = client.request("agentreads/preview", at)["text"]
    assert text.startswith("<custom_instruction>\nTop\n@../docs/a.md\n\n<imported_custom_instruction")
    assert f"| src/** | '{LISTED}' | Source |" in text
    assert "listed.instructions.md" in json.dumps(client.request("agentreads/tree", at))
    assert "Copilot CLI" in json.dumps(client.request("agentreads/status", at))


def test_imports_complete_and_follow_a_move(client, repo):
    client.open(repo / OWN)
    offered = client.request("textDocument/completion", client.at(repo / OWN, "a.md"))
    assert "a.md" in json.dumps(offered)
    move = {"oldUri": uri(repo / "docs/a.md"), "newUri": uri(repo / "docs/b.md")}
    client.apply(client.request("workspace/willRenameFiles", {"files": [move]}))
    assert client.text(repo / OWN) == "Top\n@../docs/b.md\n"
