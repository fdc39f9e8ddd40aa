"""A dead path is reported and taken back as files and text change."""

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
