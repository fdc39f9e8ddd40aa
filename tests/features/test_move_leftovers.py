"""Paths and names that a move could miss, and files that it must leave alone."""

import pytest

from tests.features import test_moves
from tests.features.test_moves import NEW, OLD, SKILL
from tests.support.trees import skill, write

move = test_moves.move


def test_a_read_only_file_is_named_and_not_rewritten(repo, move):
    write(repo, {"web/CLAUDE.md": "\n@../docs/a.md\n"})
    (repo / "web/CLAUDE.md").chmod(0o444)

    texts, message = move({"CLAUDE.md": "@docs/a.md\n"}, "docs/a.md", "docs/b.md")

    assert texts == {"CLAUDE.md": "@docs/b.md\n"}
    assert "not rewritten, in web/CLAUDE.md:2." in message


@pytest.mark.parametrize("skills", ["skills: old", "skills: [a, old]", "skills:\n  - old"])
def test_a_subagent_that_loads_a_renamed_skill_is_named(move, skills):
    files = {".claude/agents/a.md": f"---\nname: a\ndescription: The old way.\n{skills}\n---\nAn old one.\n"}
    assert f"in .claude/agents/a.md:{4 + skills.count(chr(10))}." in move(files, OLD, NEW)[1]


def test_each_image_of_a_srcset_follows(move):
    text = '<img srcset="img/a.png 1x, img/b.png 2x,img/a.png, https://a.test/img/a.png 3x">\n'
    texts, _ = move({"CLAUDE.md": text, "img/a.png": "", "img/b.png": ""}, "CLAUDE.md", ".claude/CLAUDE.md")
    assert texts == {"CLAUDE.md": text.replace("img/", "../img/", 3)}


def test_a_skills_own_script_follows_in_its_commands(move):
    files = {SKILL: skill("old", body="```\npython bin/a.py x\n```\n"), f"{OLD}/ref/b.md": "Run `./bin/a.py`.\n"}
    script, ends = {f"{OLD}/bin/a.py": ""}, (f"{OLD}/bin/a.py", f"{OLD}/bin/b.py")

    assert move(files | script, *ends) == ({name: text.replace("a.py", "b.py") for name, text in files.items()}, "")
    assert move(files | script | {"bin/a.py": ""}, *ends)[0] == {}


def test_a_folder_in_backticks_follows(move):
    texts, message = move({"CLAUDE.md": "`web/app`\nThe web/app split.\n", "web/app/a": ""}, "web/app", "web/site")
    assert texts == {"CLAUDE.md": "`web/site`\nThe web/app split.\n"}
    assert "CLAUDE.md:2." in message


@pytest.mark.parametrize(("old", "new"), [("docs/a.md", "docs/A.md"), ("src/a.c", "src/aux.c")])
def test_no_warning_for_a_new_case_of_the_same_name_or_for_a_file_that_concerns_no_agent(move, old, new):
    assert move({"CLAUDE.md": "@docs/a.md\n", "src/a.c": ""}, old, new)[1] == ""
