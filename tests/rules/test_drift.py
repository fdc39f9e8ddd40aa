import pytest

GUIDE = """# {file}

This file guides {agent} in this repository.

Run the tests with make test before every commit.
Keep each module under two hundred lines.
Skills lie in {folder}/skills.
Never edit the generated client by hand.
"""
AGENTS = GUIDE.format(file="AGENTS.md", agent="Codex", folder=".agents")
CLAUDE = GUIDE.format(file="CLAUDE.md", agent="Claude Code (claude.ai/code)", folder=".claude")
HEAD = "---\nname: a\ndescription: Use it to release.\n{}---\n"


@pytest.mark.parametrize(
    "other",
    [
        CLAUDE,
        CLAUDE.replace("\n", "\r\n"),
        "<!-- Generated -->\n" + CLAUDE,
        CLAUDE.replace("test before", "test\nbefore"),
    ],
)
def test_mirrors_are_silent(check, other):
    assert check.loud({"AGENTS.md": AGENTS, "CLAUDE.md": other}) == []


def test_the_first_difference_has_the_finding(check):
    other = CLAUDE.replace("make test", "just test") + "Ask before adding a dependency.\n"
    (found,) = check.loud({"AGENTS.md": AGENTS, "CLAUDE.md": other})
    assert (found.code, found.span.of(AGENTS)) == ("file-drifted", "Run the tests with make test before every commit.")
    assert [place.span.of(other)[:23] for place in found.related] == [
        "Run the tests with just",
        "Ask before adding a dep",
    ]


def test_texts_of_their_own_have_not_drifted(check):
    found = check.loud({"AGENTS.md": AGENTS, "CLAUDE.md": "Answer briefly, and plan before you write.\n"})
    assert [each.code for each in found] == ["file-shadowed"]


@pytest.mark.parametrize(
    ("copy", "ignored", "is_drift"),
    [
        (HEAD.format("model: opus\n") + CLAUDE, "", False),
        (HEAD.format("") + CLAUDE.replace("two", "three"), "", True),
        (HEAD.format("").replace("Use it to release", "Ships") + CLAUDE.replace("two", "three"), "", False),
        (HEAD.format("").replace("release", "deploy") + CLAUDE, "", True),
        (HEAD.format("") + CLAUDE.replace("two", "three"), ".claude/skills\n", False),
    ],
)
def test_copies_of_a_skill(check, copy, ignored, is_drift):
    files = {".agents/skills/a/SKILL.md": HEAD.format("") + AGENTS, ".claude/skills/a/SKILL.md": copy}
    assert [each.code for each in check.loud({**files, ".gitignore": ignored})] == ["file-drifted"] * is_drift


SAMPLE = "```ts\nimport { run } from 'lib';\nawait run({ fast: true });\n```\n"


@pytest.mark.parametrize(
    ("files", "is_loud"),
    [
        ({"lib/AGENTS.md": "# Usage\n" + SAMPLE * 4}, False),
        ({"lib/AGENTS.md": "Import by name:\n" + SAMPLE * 2}, True),
        ({"lib/AGENTS.md": "```sh\nmake test\n```\n" * 4}, True),
        ({"AGENTS.md": "A skill for each job.\n" * 100, "CLAUDE.md": "A long guide.\n" * 1000}, False),
        ({"AGENTS.md": "Run the tests.\n", "CLAUDE.md": "A long guide.\n" * 1000}, True),
    ],
)
def test_a_file_that_is_kept_apart_on_purpose_is_only_a_hint(check, files, is_loud):
    found = check.loud({"CLAUDE.md": "Root.\n", **files}, "claude")
    assert [each.code for each in found] == ["file-shadowed"] * is_loud
