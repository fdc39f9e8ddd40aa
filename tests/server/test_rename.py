"""Moves and renames through the real server."""

import pytest

from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Move
from agentreads.server.rename import Promise
from tests.support.client import CAN_MOVE_FILES, ResponseError, uri
from tests.support.trees import Link, contents, skill, write

SKILLS = ".agents/skills"


def will_move(client, repo, *moves):
    files = [{"oldUri": uri(repo / old), "newUri": uri(repo / new)} for old, new in moves]
    return client.request("workspace/willRenameFiles", {"files": files})


def texts(repo):
    return {name: data.decode() for name, data in contents(repo).items() if isinstance(data, bytes)}


@pytest.fixture
def moved(repo, editor):
    """The files after a move in the editor. It asks at once, before any scan."""

    def move(files, *moves):
        client = editor(write(repo, files))
        client.apply(will_move(client, repo, *moves) or {})
        steps = [{"kind": "rename", "oldUri": uri(repo / old), "newUri": uri(repo / new)} for old, new in moves]
        client.apply({"documentChanges": steps})
        return texts(repo)

    return move


def rename(client, path, needle, name):
    return client.request("textDocument/rename", {**client.at(path, needle), "newName": name})


def test_the_client_is_asked_for_every_file_and_folder(repo, editor):
    client = editor(repo, capabilities={"workspace": {"fileOperations": {"willRename": True}}})
    filters = client.capabilities["workspace"]["fileOperations"]["willRename"]["filters"]
    assert filters == [{"scheme": "file", "pattern": {"glob": "**/*"}}]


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


def test_unsaved_text_is_rewritten_and_a_bom_takes_no_column(repo, editor):
    write(repo, {"AGENTS.md": "Saved.\n", "GEMINI.md": "\ufeffSee @a.md\n", "a.md": "A"})
    client = editor(repo)
    client.open(repo / "AGENTS.md", "Now @a.md\n")

    client.apply(will_move(client, repo, ("a.md", "b.md")))

    assert client.text(repo / "AGENTS.md") == "Now @b.md\n"
    assert client.text(repo / "GEMINI.md") == "See @b.md\n"


def test_no_edit_to_ordinary_files_to_other_encodings_or_in_the_home(repo, editor, home):
    write(home, {".claude/CLAUDE.md": f"@{repo}/a.md\n".replace(" ", "\\ ")})
    write(repo, {"AGENTS.md": b"caf\xe9 @a.md\n", "a.md": "A", "notes.md": "[a](a.md)\n"})
    client = editor(repo)

    assert will_move(client, repo, ("a.md", "b.md")) is None
    assert will_move(client, repo, ("notes.md", "docs/notes.md")) is None


def test_the_user_is_told_of_a_symbolic_link_that_breaks(repo, editor):
    client = editor(write(repo, {f"{SKILLS}/a/SKILL.md": skill("a"), ".claude/skills/a": Link(f"../../{SKILLS}/a")}))

    will_move(client, repo, (f"{SKILLS}/a", f"{SKILLS}/b"))

    assert "breaks the symbolic link .claude/skills/a," in client.heard("window/showMessage")[-1]["message"]


def test_renaming_a_skill_moves_its_folder(repo, editor):
    files = {f"{SKILLS}/a/SKILL.md": skill('"a"', body="[r](r.md)\n"), f"{SKILLS}/a/r.md": ""}
    client = editor(write(repo, {**files, "AGENTS.md": f"[It]({SKILLS}/a/SKILL.md)\n"}), capabilities=CAN_MOVE_FILES)
    path = repo / SKILLS / "a/SKILL.md"
    client.open(path)

    prepared = client.request("textDocument/prepareRename", client.at(path, '"a"'))
    client.apply(rename(client, path, '"a"', "pdf"))

    assert prepared["placeholder"] == "a"
    assert texts(repo)[f"{SKILLS}/pdf/SKILL.md"] == skill("pdf", body="[r](r.md)\n")
    assert texts(repo)["AGENTS.md"] == f"[It]({SKILLS}/pdf/SKILL.md)\n"


def test_a_skill_that_is_the_whole_repository_keeps_its_folder(repo, editor):
    client = editor(write(repo, {"SKILL.md": skill("a")}))

    client.apply(rename(client, repo / "SKILL.md", "name", "b"))

    assert texts(repo)["SKILL.md"] == skill("b")


def test_renaming_an_import_moves_the_file_and_is_not_answered_twice(repo, editor):
    files = {"web/AGENTS.md": "@../docs/a.md\n", "docs/a.md": "@b.md\n", "docs/b.md": "@c.md\n", "docs/c.md": "C"}
    client = editor(write(repo, files), capabilities=CAN_MOVE_FILES)
    path = repo / "docs/a.md"

    prepared = client.request("textDocument/prepareRename", client.at(path, "b.md"))
    edit = rename(client, path, "b.md", "more/d.md")
    again = will_move(client, repo, ("docs/b.md", "docs/more/d.md"))
    client.apply(edit)

    assert (prepared["placeholder"], prepared["range"]["start"]["character"]) == ("b.md", 1)
    assert again is None
    assert (texts(repo)["docs/a.md"], texts(repo)["docs/more/d.md"]) == ("@more/d.md\n", "@../c.md\n")


def test_a_rename_that_was_previewed_for_long_is_ours_only_if_its_edit_was_applied():
    move = Move("/r/a.md", "/r/b.md")
    path = __file__
    promise = Promise([move], 0.0, path, "@b.md")

    assert promise.covers(Snapshot({path: "@b.md"}), move, 600.0)
    assert not promise.covers(Snapshot({path: "@a.md"}), move, 600.0)


def test_a_rename_that_cannot_work_says_why(repo, editor):
    files = {"AGENTS.md": "@a.md\n", "a.md": "A", "b.md": "B", f"{SKILLS}/a/SKILL.md": skill("a"), f"{SKILLS}/b/": ""}
    client = editor(write(repo, files), capabilities=CAN_MOVE_FILES)
    on_import, on_name = (repo / "AGENTS.md", "a.md"), (repo / SKILLS / "a/SKILL.md", "name")
    refusals = [
        (on_import, "b.md", "b.md already exists"),
        (on_import, "b.md/c.md", "b.md already exists"),
        (on_import, "../a.md", "outside the project"),
        (on_import, "a b.md", "Not every agent"),
        (on_import, " ", "new path"),
        (on_name, "b", "skills/b already exists"),
        (on_name, "../My Skill", "Try my-skill"),
    ]

    for place, name, reason in refusals:
        with pytest.raises(ResponseError, match=reason):
            rename(client, *place, name)
    with pytest.raises(ResponseError, match="this editor does not"):
        rename(editor(repo), *on_import, "c.md")


def test_nothing_else_can_be_renamed(repo, editor, tmp_path):
    write(tmp_path, {"out.md": "Out"})
    client = editor(write(repo, {"AGENTS.md": "Text @../out.md @no.md\n", "a.md": "A", "README.md": "[a](a.md)\n"}))

    for name, needle in (("AGENTS.md", "Text"), ("AGENTS.md", "out"), ("AGENTS.md", "no.md"), ("README.md", "a.md")):
        assert client.request("textDocument/prepareRename", client.at(repo / name, needle)) is None
        assert rename(client, repo / name, needle, "x.md") is None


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


def test_a_rename_that_would_do_damage_is_refused(repo, editor):
    files = {"AGENTS.md": "Be brief.\n@a.md @mine.md\n", "a.md": "A", "mine.md": "M", ".gitignore": "mine.md\n"}
    skills = {f"{SKILLS}/a/SKILL.md": skill("a"), f"{SKILLS}/b/SKILL.md": skill("taken")}
    client = editor(write(repo, {**files, **skills}), capabilities=CAN_MOVE_FILES)
    refusals = [
        ("AGENTS.md", "a.md", "AGENTS.override.md", "would lose AGENTS.md"),
        ("AGENTS.md", "mine.md", "ours.md", "show git"),
        (f"{SKILLS}/a/SKILL.md", "name", "taken", "two skills|would lose"),
    ]

    for path, needle, name, reason in refusals:
        with pytest.raises(ResponseError, match=reason):
            rename(client, repo / path, needle, name)
