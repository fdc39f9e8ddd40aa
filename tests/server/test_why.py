import pytest

from tests.support.client import ResponseError, path_of, uri
from tests.support.command import agentreads
from tests.support.trees import write

SHOWS_DOCUMENTS = {"window": {"showDocument": {"support": True}}}
KIND = ["source.agentreads.why"]
RULE = ".claude/rules/sql.md"
FILES = {"CLAUDE.md": "Top\n", RULE: "---\npaths: db/**\n---\nSql\n", "db/query.sql": "select 1"}


def test_the_request_gives_what_the_command_does(editor, repo):
    client = editor(write(repo, FILES))
    answer = client.request("agentreads/why", {"uri": uri(repo / "db/query.sql")})
    first = answer["agents"][0]
    assert answer["file"] == {"uri": uri(repo / "db/query.sql"), "name": "db/query.sql"}
    assert (first["agent"], first["inUse"], first["reads"]) == ("claude", True, "never")
    assert first["brings"] == [{"uri": uri(repo / RULE), "name": RULE}]
    assert answer["text"] == agentreads("why", "db/query.sql", cwd=repo).stdout
    assert (
        client.request("agentreads/why", {"uri": uri(repo / "db/later.sql")})["agents"][0]["brings"] == first["brings"]
    )


def test_the_answer_follows_unsaved_text(editor, repo):
    client = editor(write(repo, FILES))
    client.open(repo / RULE)
    assert client.request("agentreads/why", {"uri": uri(repo / RULE)})["agents"][0]["reads"] == "on-touch"
    client.edit(repo / RULE, "---\npaths: web/**\n---\nSql\n")
    assert client.request("agentreads/why", {"uri": uri(repo / RULE)})["agents"][0]["reads"] == "never"


def test_without_a_file_there_is_no_answer(editor, repo):
    client = editor(repo)
    assert client.request("agentreads/why", {"uri": "untitled:1"}) is None
    assert client.request("agentreads/why", {}) is None
    client.may_log = True
    with pytest.raises(ResponseError, match="-32602"):
        client.request("agentreads/why", {"uri": 3})


def test_other_editors_get_the_answer_as_a_file(editor, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    client = editor(write(repo, FILES), capabilities=SHOWS_DOCUMENTS)
    client.answers["window/showDocument"] = {"success": True}
    assert [action["title"] for action in client.actions(repo / RULE, "Sql", KIND)] == ["Explain when this file loads"]
    (action,) = client.actions(repo / "db/query.sql", "select", KIND)

    client.request("workspace/executeCommand", action["command"])

    (shown,) = client.wait(lambda: client.heard("window/showDocument"))
    assert "matches db/**" in path_of(shown["uri"]).read_text("utf-8")


def test_a_client_with_views_gets_no_action(editor, repo):
    client = editor(write(repo, FILES), capabilities=SHOWS_DOCUMENTS | {"experimental": {"agentreadsViews": True}})
    assert client.actions(repo / RULE, "Sql", KIND) == []
