"""Dead paths and hidden text through the real server."""

from tests.support.client import uri
from tests.support.trees import write


def test_a_commands_path_follows_the_disk_and_the_text(repo, editor):
    write(repo, {".claude/commands/go.md": "Start with `docs/setup.md`.\n", "docs/guides/setup.md": ""})
    client, path = editor(repo), repo / ".claude/commands/go.md"
    client.open(path)
    client.wait_for_codes(path, "path-missing")
    assert "Change it to docs/guides/setup.md" in str(client.actions(path, "docs/setup.md"))
    client.edit(path, "Start with `docs/guides/setup.md`.\n")
    client.wait_for_codes(path)
    (repo / "docs/guides/setup.md").rename(repo / "docs/setup.md")
    client.wait_for_codes(path, "path-missing")


def test_hidden_text_is_spelled_out(repo, editor):
    write(repo, {"CLAUDE.md": "# Rules\n\nBe brief.\U000e0048\U000e0069\n"})
    client, path = editor(repo), repo / "CLAUDE.md"
    client.open(path)
    client.wait_for_codes(path, "file-hidden-text")
    assert "Be brief.⟦hidden: Hi⟧" in client.hover(path, "brief")
    assert "Be brief.⟦hidden: Hi⟧" in client.request("agentreads/preview", {"uri": uri(path)})["text"]
