"""Subagents and commands through the real server, and in `show` and `diff`."""

import json

from tests.server.test_completion import Typing
from tests.support.client import uri
from tests.support.command import agentreads
from tests.support.git import committed
from tests.support.schemas import validate_output
from tests.support.trees import write

PATH = ".claude/agents/r.md"
TEXT = "---\nname: r\ndescription: Reviews code.\ntools: Read\n---\nReview it.\n"
ENTRY = "- r: Reviews code. (Tools: Read)"
SKILL = "---\nname: deploy\ndescription: Deploys.\n---\nGo.\n"


def test_completion(repo, editor):
    write(repo, {PATH: "", ".claude/skills/deploy/SKILL.md": SKILL})
    author = Typing(editor(repo), repo / PATH)
    assert author.accept("‸", "subagent").startswith("---\nname: r\ndescription: ")
    assert author.labels("---\nname: r\n‸\n---\n")[:3] == ["description", "tools", "disallowedTools"]
    assert author.labels("---\nskills:\n  - ‸\n---\n") == ["deploy"]
    assert "Read" not in author.labels("---\ntools: Read, ‸\n---\n")
    assert (
        author.accept("---\r\ntools: Bash(a b), G‸x\r\n---\r\n", "Grep") == "---\r\ntools: Bash(a b), Grep\r\n---\r\n"
    )
    assert author.accept("---\nmodel:‸\n---\n", "opus") == "---\nmodel: opus\n---\n"
    assert author.labels("---\ndescription: Uses ‸\n---\n") == []


def test_a_subagent_in_the_editor(repo, editor):
    write(repo, {PATH: TEXT})
    client, path = editor(repo), repo / PATH
    client.open(path, TEXT)
    about = {"uri": uri(path)}

    def hover(offset):
        params = {"textDocument": about, "position": client.position(path, offset)}
        return client.request("textDocument/hover", params)["contents"]["value"]

    assert ENTRY in hover(0)
    assert "The only tools" in hover(TEXT.index("tools"))
    assert client.request("agentreads/preview", about)["text"] == f"{ENTRY}\n\nReview it.\n"
    group = client.request("agentreads/tree", about)["loads"][0]["root"]["children"][-1]
    assert [(node["kind"], node["label"]) for node in group["children"]] == [("subagent", "r")]

    client.edit(path, TEXT.replace("tools: Read", "hooks: []"))
    assert client.request("agentreads/status", about)["text"] == "Claude Code skipped"
    assert "`hooks` is not a map" in hover(0).replace("\\", "")
    client.wait_for_codes(path, "subagent-invalid")


def test_a_command_and_a_subagent_have_a_status_and_a_lens(repo, editor):
    command = "---\ndescription: Ships.\n---\nShip $ARGUMENTS.\n"
    files = {PATH: TEXT, "p/agents/r.md": TEXT, ".claude/commands/ship.md": command, "p/commands/ship.md": command}
    write(repo, {**files, "p/.claude-plugin/plugin.json": '{"name": "p"}'})
    client = editor(repo)
    for name, text in files.items():
        client.open(repo / name, text)
        about = {"uri": uri(repo / name)}
        assert client.request("agentreads/status", about)["text"] == f"Claude Code {len(text)} B"
        lenses = client.request("textDocument/codeLens", {"textDocument": about})
        assert lenses[0]["command"]["title"].startswith("Claude Code: ")
        preview = client.request("agentreads/preview", {**about, "arguments": "it"})["text"]
        assert ("Ship it." if text == command else "Review it.") in preview


def test_show_and_diff(tmp_path):
    root = write(tmp_path / "my répo", {"./": ""})
    committed(root, {PATH: TEXT})
    assert ENTRY in agentreads("show", "--agent=claude", "--format=prompt", cwd=root).stdout

    write(root, {PATH: TEXT.replace("name: r\n", ""), ".claude/agents/n.md": TEXT.replace("name: r", "name: n")})
    output = json.loads(agentreads("diff", "HEAD", "--agent=claude", "--format=json", cwd=root).stdout)
    validate_output("diff", output)
    changes = [(each["change"], each["kind"], each["name"]) for each in output["agents"][0]["changes"]]
    assert changes == [("lost", "subagent", "r"), ("gained", "subagent", "n")]
    assert "skipped: it has no `name`" in agentreads("show", "--agent=claude", cwd=root).stdout
