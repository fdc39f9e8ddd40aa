"""A skill's call in the editor: hovers, and the preview."""

import pytest

from tests.support.trees import skill

BODY = "Ship $env at $1, $ARGUMENTS[2], US$5.\n${CLAUDE_SKILL_DIR} ${CLAUDE_PLUGIN_ROOT} !`date` @a.md @gone.md\n"


@pytest.mark.parametrize(
    ("name", "folder"),
    [(".claude/skills/a/SKILL.md", "Replaced, here by"), (".claude/commands/a.md", "Stays as it is")],
)
def test_each_placeholder_is_explained(author, name, folder):
    writer = author({name: skill("a", "Does a.", "arguments: env\n", BODY), "a.md": "A\n"})

    for needle, said in {
        "$env": "The first word of the arguments. With no arguments, it is empty.",
        "$1": "The second word of the arguments, since counting starts at 0. With fewer than 2 words, it stays",
        "[2]": "The third word",
        "$5": "Not replaced: after one or two capitals",
        "SKILL_DIR": folder,
        "PLUGIN_ROOT": "Stays as it is",
        "date": "Runs at each call",
        "@a.md": "Attaches `a.md`",
        "@gone": "Attaches nothing",
    }.items():
        assert said in writer.hover(needle)


@pytest.mark.parametrize(
    ("folder", "is_found"), [(".claude/skills/a", True), (".claude/skills/group/a", False), ("kit/skills/a", False)]
)
def test_the_preview_is_the_call_and_says_if_it_is_only_as_if(author, folder, is_found):
    files = {f"{folder}/SKILL.md": skill("a", "Does a.", "", "To $0 at $ARGUMENTS[1].\n")}

    preview = author({**files, "kit/.claude-plugin/plugin.json": '{"name": "kit"}'}).preview("claude", "prod v1")

    labels = [mark.label for mark in preview.marks]
    assert "To prod at v1." in preview.text
    assert ("In the listing" in labels, "as if installed" in labels[0]) == (is_found, not is_found)


@pytest.mark.parametrize(
    ("manifest", "is_left_out"),
    [('{"name": "kit"}', False), ('{"name": "a kit"}', True), ('{"name": "kit", "skills": "skills"}', True)],
)
def test_a_skill_that_its_plugin_does_not_bring_says_so(author, manifest, is_left_out):
    writer = author({"kit/skills/a/SKILL.md": skill("a"), "kit/.claude-plugin/plugin.json": manifest})

    assert any("No plugin here" in mark.label for mark in writer.preview("claude").marks) == is_left_out
    assert ("no plugin here" in writer.hover("---")) == is_left_out


def test_a_command_has_hovers_and_completion_in_its_frontmatter(author):
    writer = author({".claude/commands/git/c.md": "---\nargument-hint: x\n\n---\nCommit.\n"})

    keys = set(writer.labels("---\nargument-hint: x\n‸\n---\nCommit.\n"))

    assert "listed as `git:c`" in writer.hover("---")
    assert "`/` menu" in writer.hover("argument-hint")
    assert keys & {"description", "argument-hint", "name", "paths", "license"} == {"description"}
