"""What a refactor does beyond its own file, and what the user is told of one that is not to be had."""

import pytest

from tests.server import test_refactors
from tests.support.client import CAN_MOVE_FILES
from tests.support.trees import Link

author = test_refactors.author
GREYS_OUT = {**CAN_MOVE_FILES, "textDocument": {"codeAction": {"disabledSupport": True}}}
TEXT = "Intro.\n\n## Build\nMake.\n"


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md", "CL%41UDE.md"])
def test_a_readmes_link_follows_an_extracted_heading(repo, author, name):
    files = {"CLAUDE.md": TEXT, "AGENTS.md": Link("CLAUDE.md"), "README.md": f"[a]({name}#build) [b]({name})\n"}

    author(files, "claude").run("## Build", 'Extract "Build" into build.md')

    assert (repo / "README.md").read_text() == f"[a](build.md#build) [b]({name})\n"


@pytest.mark.parametrize(("start", "mode"), [(b"caf\xe9", 0o644), (b"Read", 0o444)])
def test_a_link_that_cannot_follow_is_in_the_title(repo, author, start, mode):
    data = start + b" [a](CLAUDE.md#build)\n"
    writer = author({"CLAUDE.md": TEXT, "README.md": data}, "claude")
    (repo / "README.md").chmod(mode)

    writer.run("## Build", 'Extract "Build" into build.md (it would break a link in README.md)')

    assert (repo / "README.md").read_bytes() == data


def test_text_gains_no_meaning_in_a_skill(repo, author):
    body = 'Say !`make` for $5.\n```\nrm "$1" $ARGUMENTS\n```\n`ship !` or `a`, x=!`b`, $10, US$5 and \\$1.\n'
    writer = author({"CLAUDE.md": f"Intro.\n\n## Build\n{body}"}, "claude", **{"token-budget": 1})

    writer.run("## Build", 'Move "Build" into the skill .claude/skills/build')

    escaped = body.replace("Say !", "Say \\!").replace(" $5", " \\$5").replace('"$1" $', '"\\$1" \\$')
    assert (repo / ".claude/skills/build/SKILL.md").read_text().endswith(escaped)


def test_an_import_becomes_an_attachment_that_is_found(repo, author):
    files = {"CLAUDE.md": "Intro.\n\n## Build\nSee @docs/a.md now.\n", "docs/a.md": "A.\n"}

    author(files, "claude", **{"token-budget": 1}).run("## Build", 'Move "Build" into the skill .claude/skills/build')

    assert (repo / ".claude/skills/build/SKILL.md").read_text().endswith("See @docs/a.md now.\n")


def test_the_title_tells_what_no_escape_can_prevent(author):
    costs = {
        "```!\nmake\n```": 'run "make" as a command',
        "```\n!`make clean`\n```": 'run "make clean" as a command',
        "In ${CLAUDE_PROJECT_DIR}.": "replace ${CLAUDE_PROJECT_DIR} with its value",
        "```\n@a.txt\n```": "attach a.txt",
    }
    text = "Intro.\n" + "".join(f"\n## S{number}\n{body}\n" for number, body in enumerate(costs))
    writer = author({"CLAUDE.md": text, "a.txt": "A\n"}, "claude", **{"token-budget": 1})

    for number, cost in enumerate(costs.values()):
        assert writer.titles(f"## S{number}")[-1].endswith(f"skills/s{number} (Claude Code would {cost})")


@pytest.mark.parametrize(
    ("files", "needle", "reason"),
    [
        ({"CLAUDE.local.md": TEXT, ".gitignore": "CLAUDE.local.md\n"}, "## Build", "have it ignore *.local.md."),
        ({"CLAUDE.md": "@mine.md\n", "mine.md": "M", ".gitignore": "mine.md\n"}, "@", "would see its text here."),
    ],
)
def test_a_refactor_that_would_show_private_text_says_so(author, files, needle, reason):
    (action,) = author(files, "claude", capabilities=GREYS_OUT).actions(needle)
    assert "edit" not in action
    assert action["disabled"]["reason"].endswith(reason)


def test_a_fix_that_would_spoil_the_encoding_says_so(repo, editor):
    path, data = repo / "CLAUDE.md", b"caf\xe9 @gone.md\n"
    path.write_bytes(data)
    client = editor(repo, capabilities=GREYS_OUT)
    client.open(path, data.decode(errors="replace"))

    actions = client.actions(path, "@gone")

    assert actions
    assert all("CLAUDE.md is not UTF-8" in each["disabled"]["reason"] and "edit" not in each for each in actions)
