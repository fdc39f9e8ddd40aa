import re
from pathlib import Path

import pytest

from agentreads.features.views.page import MAX_LENGTH, MAX_MARKS, MarkKind
from agentreads.features.views.preview import preview
from agentreads.features.views.skill_preview import skill_preview
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import listing

SKILL = "---\nname: ship\ndescription: Ship it.\n---\n\nFirst.\nDeploy $ARGUMENTS now.\n"
TOKEN = "ghp_" + "q7Lm2Xv9Rt4Bw8Kc" * 2 + "Zp3N"


def lines_of(text):
    return re.split(r"\r\n?|\n", text)


def source(view, text):
    """The file's name and the line, from 1, that the preview's line with this text leads to."""
    target = view.source_of(lines_of(view.text).index(text))
    return target and (Path(target.path).name, target.line + 1)


def marked(view, kind):
    return [(mark.label, lines_of(view.text)[mark.line]) for mark in view.marks if mark.kind is kind]


@pytest.mark.parametrize("name", ["radian", "cast", "claude", "codex", "gemini"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_text_is_the_prompt_and_each_line_leads_to_its_source(loaded, name, newline):
    main = "\n\nmain one\n\n<!-- aside -->\n\n@docs/a.md\n\nmain two 😀\n"
    files = {"AGENTS.md": main, "GEMINI.md": main, "docs/a.md": "a one\n\n@b.md\n\na two\n", "docs/b.md": "b one"}
    files[".agents/skills/ship/SKILL.md"] = SKILL
    agent, load = loaded(name, {path: text.replace("\n", newline) for path, text in files.items()})
    view = preview(agent, load)

    assert view.text == "".join(passage.text for passage in agent.prompt(load)) + listing(agent, load)
    own = [(n, line) for n, line in enumerate(lines_of(view.text)) if re.match("(main|a|b) (one|two)", line)]
    assert len(own) == (5 if agent.importing else 2)
    for number, line in own:
        target = view.source_of(number)
        assert lines_of(Path(target.path).read_bytes().decode())[target.line] == line
    assert view.source_of(0) is None


@pytest.mark.parametrize("name", ["radian", "claude", "gemini"])
def test_marks_stand_where_files_and_imports_begin(loaded, name):
    view = preview(*loaded(name, {"AGENTS.md": "Top\n@a.md\n", "GEMINI.md": "Top\n@a.md\n", "a.md": "Inner\n"}))
    assert [line for _, line in marked(view, MarkKind.FILE)] == ["Top"]
    assert marked(view, MarkKind.IMPORT) == [("a.md, 6 B", "Inner")]
    assert [run.depth for run in view.runs if run.target.path.endswith("a.md")] == [1]


def test_a_line_leads_to_the_file_in_which_it_starts(loaded):
    view = preview(*loaded("radian", {"AGENTS.md": "See @a.md too\nEnd\n", "a.md": "one\ntwo"}))
    assert source(view, "See one") == ("AGENTS.md", 1)
    assert source(view, "two too") == ("a.md", 2)
    assert source(view, "End") == ("AGENTS.md", 2)


def test_a_line_end_that_an_import_splits_counts_once(loaded):
    view = preview(*loaded("radian", {"AGENTS.md": "@a.md\nEnd\n", "a.md": "one\r"}))
    assert source(view, "End") == ("AGENTS.md", 2)


def test_a_cut_is_marked_with_the_first_lost_line(loaded):
    long = "".join(f"{number:031}\n" for number in range(1, 3001))
    view = preview(*loaded("radian", {"AGENTS.md": "@long.md", "long.md": long}))
    (mark,) = [mark for mark in view.marks if mark.kind is MarkKind.CUT]
    assert mark.label == "Cut at line 2,049 of long.md: 29.8 KiB over the limit of 64 KiB"
    assert lines_of(view.text)[mark.line - 1] == f"{2048:031}"
    assert mark.target.line == 2048
    assert view.source_of(mark.line + 1) is None


def test_a_dropped_file_is_named(loaded):
    files = dict.fromkeys(("AGENTS.md", "a/AGENTS.md", "a/b/AGENTS.md"), "x" * 60_000)
    view = preview(*loaded("radian", files, "a/b"))
    assert marked(view, MarkKind.CUT)[0][0].startswith("../../AGENTS.md is dropped")


def test_an_empty_load_says_so(loaded):
    view = preview(*loaded("cast"))
    assert view.annotated("cast") == "━━ cast\n━━ cast reads no instruction file when it is started here\n"


def test_secrets_are_masked(loaded):
    view = preview(*loaded("radian", {"AGENTS.md": f"Use {TOKEN}\n@.env\nA=b\n", ".env": "PASSWORD=hunter2\n"}))
    assert lines_of(view.text)[1:5] == ["Use " + "•" * 40, "PASSWORD=•••••••", "", "A=b"]


def test_imports_that_multiply_stop_at_the_cap(loaded):
    files = {f"f{level}.md": f"@f{level + 1}.md\n" * 100 for level in range(1, 4)}
    view = preview(*loaded("gemini", files | {"GEMINI.md": "@f1.md\n" * 100, "f4.md": "leaf"}))
    assert len(view.text) == MAX_LENGTH + 1
    assert len(view.marks) == MAX_MARKS + 1
    assert view.annotated("").endswith("\n━━ The preview stops here. The agent reads on.\n")


def test_skills_past_the_listing_budget_are_marked(loaded):
    skills = {f".agents/skills/s{n}/SKILL.md": f"---\ndescription: {'word ' * 200}\n---\n" for n in range(5)}
    view = preview(*loaded("radian", skills))
    assert marked(view, MarkKind.CUT)[0][0] == "5 skills left out, from s3 on: the listing is full at 1,000 tokens"


@pytest.mark.parametrize(
    ("name", "root", "line"),
    [
        ("radian", ".agents", "Deploy to staging now."),
        ("claude", ".claude", "Deploy to staging now."),
        ("codex", ".agents", "Deploy $ARGUMENTS now."),
        ("gemini", ".agents", "Deploy $ARGUMENTS now."),
    ],
)
def test_a_skill_shows_its_entry_and_its_message(loaded, repo, name, root, line):
    path = f"{root}/skills/ship/SKILL.md"
    view = skill_preview(Snapshot(), *loaded(name, {path: SKILL}), str(repo / path), "to staging")
    assert "ship" in view.text.partition("\n\n")[0]
    assert source(view, line) == ("SKILL.md", 7)
    assert [mark.kind for mark in view.marks] == [MarkKind.SKILL, MarkKind.FILE]


@pytest.mark.parametrize(
    ("name", "text", "label"),
    [
        ("radian", "No frontmatter", "Skipped: it has no frontmatter"),
        ("radian", SKILL + "x" * 70_000, "The call fails: the skill is over the limit of 64 KiB"),
        ("cast", SKILL, "cast's skills are not modelled"),
        ("claude", SKILL, "Claude Code does not find this skill"),
    ],
    ids=["skipped", "too large", "no skills", "another root"],
)
def test_a_skill_that_cannot_run_has_no_message(loaded, repo, name, text, label):
    path = ".agents/skills/ship/SKILL.md"
    view = skill_preview(Snapshot(), *loaded(name, {path: text}), str(repo / path))
    assert view.marks[-1].label == label
    assert "Deploy" not in view.text
