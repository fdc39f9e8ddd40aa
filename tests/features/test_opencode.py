"""OpenCode in the editor."""

SKILL = ".opencode/skills/a/SKILL.md"
FILES = {
    "AGENTS.md": "Top\n",
    "opencode.json": '{"instructions": ["docs/a.md"]}\n',
    "docs/a.md": "Inner\n",
    SKILL: "---\nname: a\ndescription: About a.\n\n---\nBody.\n",
}


def test_the_views(repo, author):
    writer = author(FILES, "opencode")

    assert f"Top\n\nInstructions from: {repo / 'docs/a.md'}\nInner\n" in writer.preview().text
    assert "docs/a.md" in [node.label for node in writer.tree().children]
    assert writer.focus.status().text.startswith("OpenCode ")


def test_a_skill_has_hovers_and_completions(author):
    writer = author(FILES, "opencode").open(SKILL)

    assert "which may be any text" in writer.hover("name")
    assert "license" in writer.labels(FILES[SKILL].replace("\n\n", "\n‸\n"))
