"""Subagents and commands in the editor."""

PATH = ".claude/agents/r.md"
TEXT = "---\nname: r\ndescription: Reviews code.\ntools: Read\n---\nReview it.\n"
ENTRY = "- r: Reviews code. (Tools: Read)"
SKILL = "---\nname: deploy\ndescription: Deploys.\n---\nGo.\n"


def test_completion(author):
    writer = author({PATH: "", ".claude/skills/deploy/SKILL.md": SKILL})
    assert writer.accept("‸", "subagent").startswith("---\nname: r\ndescription: ")
    assert writer.labels("---\nname: r\n‸\n---\n")[:3] == ["description", "tools", "disallowedTools"]
    assert writer.labels("---\nskills:\n  - ‸\n---\n") == ["deploy"]
    assert "Read" not in writer.labels("---\ntools: Read, ‸\n---\n")
    assert (
        writer.accept("---\r\ntools: Bash(a b), G‸x\r\n---\r\n", "Grep") == "---\r\ntools: Bash(a b), Grep\r\n---\r\n"
    )
    assert writer.accept("---\nmodel:‸\n---\n", "opus") == "---\nmodel: opus\n---\n"
    assert writer.labels("---\ndescription: Uses ‸\n---\n") == []


def test_a_subagent_in_the_editor(author):
    writer = author({PATH: TEXT})

    assert ENTRY in writer.hover("---")
    assert "The only tools" in writer.hover("tools")
    assert writer.preview().text == f"{ENTRY}\n\nReview it.\n"
    assert [(node.kind.value, node.label) for node in writer.tree().children[-1].children] == [("subagent", "r")]

    writer.type(TEXT.replace("tools: Read", "hooks: []"))
    assert writer.focus.status().text == "Claude Code skipped"
    assert "`hooks` is not a map" in writer.hover("---").replace("\\", "")
    assert writer.loud_codes() == ["subagent-invalid"]


def test_a_command_and_a_subagent_have_a_status_and_a_lens(author):
    command = "---\ndescription: Ships.\n---\nShip $ARGUMENTS.\n"
    files = {PATH: TEXT, "p/agents/r.md": TEXT, ".claude/commands/ship.md": command, "p/commands/ship.md": command}
    writer = author({**files, "p/.claude-plugin/plugin.json": '{"name": "p"}'})

    for name, text in files.items():
        assert writer.open(name).focus.status().text == f"Claude Code {len(text)} B"
        assert writer.lenses()[0].startswith("Claude Code: ")
        assert ("Ship it." if text == command else "Review it.") in writer.preview(arguments="it").text
