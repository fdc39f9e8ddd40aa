"""Hovers over the protocol. What they say is tested in `tests/features/`."""

from tests.support.trees import write


def test_a_hover_is_markdown_over_its_token_in_an_instruction_file_or_in_settings(repo, editor):
    files = {"AGENTS.md": "# Top\r\n😀 See @a.md now\r\n", "a.md": "The text.\n", "README.md": "@a.md\n"}
    client = editor(write(repo, files | {"opencode.json": '{"instructions": ["a*.md"]}'}))
    path = repo / "AGENTS.md"
    client.open(path)

    found = client.request("textDocument/hover", client.at(path, "a.md"))

    assert (found["contents"]["kind"], client.covered(path, found["range"])) == ("markdown", "@a.md")
    assert "The text." in found["contents"]["value"]
    assert "**OpenCode**: matches " in client.hover(repo / "opencode.json", "a*")
    assert client.hover(path, "now") is None
    assert client.hover(repo / "README.md", "@") is None
