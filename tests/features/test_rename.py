"""The paths that follow a move, and renaming a skill or an import."""

import pytest

from agentreads.features.renaming.rename import RenameError, renamable_at, rename
from tests.support.trees import Link, skill, texts, write

SKILLS = ".agents/skills"


def renaming(writer, needle, name):
    return rename(writer.workspace, writer.view, writer.at(needle), name)


@pytest.fixture
def moved(repo, author):
    """The files after a move in the editor, with none of them open."""

    def move(files, *moves):
        writer = author({"other.txt": "", **files})
        plan = writer.plan(*moves)
        writer.apply(plan.edits, plan.moves)
        return texts(repo)

    return move


def test_moving_a_file_rewrites_what_points_to_it_and_its_own_paths(moved):
    files = {
        "web/AGENTS.md": "😀 @../docs/a.md\r\nSee (@../docs/a.md), [a](../docs/a.md#top) and `@../docs/a.md`.\r\n",
        "docs/a.md": "@./b.md\n![i](img/i.png) [self](a.md) [gone](gone.md) [web](https://a.test/b.md) @alice\n",
        **{"docs/b.md": "B.\n", "docs/img/i.png": "", "README.md": "[a](docs/a.md)\n"},
    }

    after = moved(files, ("docs/a.md", "web/c.md"))

    assert after["web/AGENTS.md"] == "😀 @c.md\r\nSee (@c.md), [a](c.md#top) and `@../docs/a.md`.\r\n"
    assert after["web/c.md"] == (
        "@../docs/b.md\n![i](../docs/img/i.png) [self](c.md) [gone](gone.md) [web](https://a.test/b.md) @alice\n"
    )
    assert after["README.md"] == files["README.md"]


def test_moving_a_folder_leaves_the_paths_within_it(moved):
    files = {"AGENTS.md": "@./docs/a.md\n[all](docs/) @docs2/a.md\n", "docs/a.md": "@b.md\n[top.md](../top.md)\n"}

    after = moved({**files, "docs/b.md": "B", "docs2/a.md": "A", "top.md": "T"}, ("docs", "ai/rules"))

    assert after["AGENTS.md"] == "@./ai/rules/a.md\n[all](ai/rules/) @docs2/a.md\n"
    assert after["ai/rules/a.md"] == "@b.md\n[top.md](../../top.md)\n"


def test_files_that_move_together_and_a_file_that_is_passed_over(moved):
    files = {"AGENTS.md": "@a.md\n", "AGENTS.override.md": "@b.md\n", "a.md": "A", "b.md": "@a.md\n"}

    after = moved(files, ("a.md", "x/a.md"), ("b.md", "x/b.md"))

    assert (after["AGENTS.md"], after["AGENTS.override.md"], after["x/b.md"]) == ("@x/a.md\n", "@x/b.md\n", "@a.md\n")


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("_b.md", "@./_b.md [_b.md](_b.md) [`_b.md`](<_b.md>)"),
        ("b (1).md", "@b\\ (1).md [b (1).md](b%20%281%29.md) [`b (1).md`](<b (1).md>)"),
    ],
)
def test_the_new_path_is_spelled_for_its_place(moved, new, expected):
    assert (
        moved({"AGENTS.md": "@a.md [a.md](a.md) [`a.md`](<a.md>)", "a.md": "A"}, ("a.md", new))["AGENTS.md"] == expected
    )


def test_a_path_through_a_linked_folder_follows_too(moved):
    files = {"AGENTS.md": "@rules/a.md\n", "docs/a.md": "A", "rules": Link("docs")}
    assert moved(files, ("docs/a.md", "docs/b.md"))["AGENTS.md"] == "@docs/b.md\n"


def test_a_skill_follows_its_bundled_file(moved):
    body = "Run `bin/go.py`, see [`bin/go.py`](bin/go.py). Not `other/go.py`.\n```\nbin/go.py\n```\n"
    files = {f"{SKILLS}/a/SKILL.md": skill("a", body=body), f"{SKILLS}/a/bin/go.py": ""}

    after = moved(files, (f"{SKILLS}/a/bin", f"{SKILLS}/a/scripts"))

    assert after[f"{SKILLS}/a/SKILL.md"] == skill("a", body=body.replace("bin/", "scripts/"))


@pytest.mark.parametrize(
    ("name", "folder", "expected"), [("a", "b", "b"), ("a", "New B", "new-b"), ("own", "b", "own")]
)
def test_moving_a_skills_folder_keeps_its_name_in_step(moved, name, folder, expected):
    after = moved({f"{SKILLS}/a/SKILL.md": skill(name)}, (f"{SKILLS}/a", f"{SKILLS}/{folder}"))
    assert after[f"{SKILLS}/{folder}/SKILL.md"] == skill(expected)


def test_no_edit_to_ordinary_files_to_other_encodings_or_in_the_home(repo, author, home):
    write(home, {".claude/CLAUDE.md": f"@{repo}/a.md\n".replace(" ", "\\ ")})
    writer = author({"AGENTS.md": b"caf\xe9 @a.md\n", "a.md": "A", "notes.md": "[a](a.md)\n"})

    assert not writer.plan(("a.md", "b.md")).edits
    assert not writer.plan(("notes.md", "docs/notes.md")).edits


def test_renaming_a_skill_moves_its_folder(repo, author):
    files = {f"{SKILLS}/a/SKILL.md": skill('"a"', body="[r](r.md)\n"), f"{SKILLS}/a/r.md": ""}
    writer = author({**files, "AGENTS.md": f"[It]({SKILLS}/a/SKILL.md)\n"})

    assert renamable_at(writer.view, writer.at('"a"')).current == "a"
    plan = renaming(writer, '"a"', "pdf")
    writer.apply(plan.edits, plan.moves)

    assert texts(repo)[f"{SKILLS}/pdf/SKILL.md"] == skill("pdf", body="[r](r.md)\n")
    assert texts(repo)["AGENTS.md"] == f"[It]({SKILLS}/pdf/SKILL.md)\n"


def test_a_skill_that_is_the_whole_repository_keeps_its_folder(author):
    writer = author({"SKILL.md": skill("a")})

    plan = renaming(writer, "name", "b")

    assert not plan.moves
    assert writer.apply(plan.edits) == skill("b")


def test_a_rename_that_cannot_work_says_why(author):
    files = {"AGENTS.md": "@a.md\n", "a.md": "A", "b.md": "B", f"{SKILLS}/a/SKILL.md": skill("a"), f"{SKILLS}/b/": ""}
    writer = author(files)
    on_import, on_name = ("AGENTS.md", "a.md"), (f"{SKILLS}/a/SKILL.md", "name")
    refusals = [
        (on_import, "b.md", "b.md already exists"),
        (on_import, "b.md/c.md", "b.md already exists"),
        (on_import, "../a.md", "outside the project"),
        (on_import, "a b.md", "Not every agent"),
        (on_import, " ", "new path"),
        *((on_import, name, "is a device") for name in ("con", "NUL.tar.gz", "com1/a.md", "docs/lpt².md")),
        *((on_import, name, "ends in a dot") for name in ("c.", "docs./a.md")),
        (on_import, "why?.md", "allows no [?]"),
        *((on_import, name, "allows no :") for name in ("c:d.md", "ab:c/d.md")),
        (on_import, "x" * 300 + ".md", "too long"),
        (on_name, "aux", "is a device"),
        (on_name, "b", "skills/b already exists"),
        (on_name, "../My Skill", "Try my-skill"),
    ]

    for (path, needle), name, reason in refusals:
        with pytest.raises(RenameError, match=reason):
            renaming(writer.open(path), needle, name)


@pytest.mark.parametrize("name", ["docs/B.md", "DOCS/c.md"])
def test_a_name_that_differs_from_a_neighbour_only_in_case_is_refused(author, name):
    with pytest.raises(RenameError, match="already exists"):
        renaming(author({"AGENTS.md": "@a.md\n", "a.md": "A", "docs/b.md": "B"}), "a.md", name)


@pytest.mark.parametrize("name", ["A.md", "auxiliary.md", "my.con.md", "com10.md", "nul-1/a.md"])
def test_a_name_that_is_only_like_a_device_is_taken(author, name):
    assert renaming(author({"AGENTS.md": "@a.md\n", "a.md": "A"}), "a.md", name).moves


def test_nothing_else_can_be_renamed(author, tmp_path):
    write(tmp_path, {"out.md": "Out"})
    writer = author({"AGENTS.md": "Text @../out.md @no.md\n"})

    for needle in ("Text", "out", "no.md"):
        assert renamable_at(writer.view, writer.at(needle)) is None
        assert renaming(writer, needle, "x.md") is None


def test_html_definitions_and_links_from_the_root_follow(moved):
    text = (
        '[a](/docs/a.md#x) [b][b] <a title="src=docs/a.md" href=\'docs/a.md#x\'>a</a> `<img src="docs/a.md">`\n\n'
        '<p>\n<img src="/docs/a.md"> <!-- <img src="docs/a.md"> -->\n</p>\n\n[b]: docs/a.md "B"\n'
    )

    after = moved({"AGENTS.md": text, "docs/a.md": "A"}, ("docs/a.md", "it's.md"))

    assert after["AGENTS.md"] == (
        '[a](/it\'s.md#x) [b][b] <a title="src=docs/a.md" href=\'it%27s.md#x\'>a</a> `<img src="docs/a.md">`\n\n'
        '<p>\n<img src="/it%27s.md"> <!-- <img src="docs/a.md"> -->\n</p>\n\n[b]: it\'s.md "B"\n'
    )


def test_a_rename_that_would_do_damage_is_refused(author):
    files = {"AGENTS.md": "Be brief.\n@a.md @mine.md\n", "a.md": "A", "mine.md": "M", ".gitignore": "mine.md\n"}
    skills = {f"{SKILLS}/a/SKILL.md": skill("a"), f"{SKILLS}/b/SKILL.md": skill("taken")}
    writer = author(files | skills)
    refusals = [
        ("AGENTS.md", "a.md", "AGENTS.override.md", "would lose AGENTS.md"),
        ("AGENTS.md", "mine.md", "ours.md", "show git"),
        (f"{SKILLS}/a/SKILL.md", "name", "taken", "two skills|would lose"),
    ]

    for path, needle, name, reason in refusals:
        with pytest.raises(RenameError, match=reason):
            renaming(writer.open(path), needle, name)
