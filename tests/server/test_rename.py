"""Moves and renames over the protocol. What they rewrite is tested in `tests/features/`."""

import pytest

from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Move
from agentreads.server.rename import PendingMove
from tests.support.client import CAN_MOVE_FILES, ResponseError
from tests.support.trees import Link, skill, texts, write

SKILLS = ".agents/skills"


def test_the_client_is_asked_for_every_file_and_folder(repo, editor):
    client = editor(repo, capabilities={"workspace": {"fileOperations": {"willRename": True}}})
    filters = client.capabilities["workspace"]["fileOperations"]["willRename"]["filters"]
    assert filters == [{"scheme": "file", "pattern": {"glob": "**/*"}}]


def test_unsaved_text_is_rewritten_and_a_bom_takes_no_column(repo, editor):
    write(repo, {"AGENTS.md": "Saved.\n", "GEMINI.md": "\ufeffSee @a.md\n", "a.md": "A"})
    client = editor(repo)
    client.open(repo / "AGENTS.md", "Now @a.md\n")

    client.apply(client.will_move(repo, ("a.md", "b.md")))

    assert client.text(repo / "AGENTS.md") == "Now @b.md\n"
    assert client.text(repo / "GEMINI.md") == "See @b.md\n"


def test_the_user_is_told_of_a_symbolic_link_that_breaks(repo, editor):
    client = editor(write(repo, {f"{SKILLS}/a/SKILL.md": skill("a"), ".claude/skills/a": Link(f"../../{SKILLS}/a")}))

    client.will_move(repo, (f"{SKILLS}/a", f"{SKILLS}/b"))

    assert "breaks the symbolic link .claude/skills/a," in client.heard("window/showMessage")[-1]["message"]


def test_renaming_an_import_moves_the_file_and_is_not_answered_twice(repo, editor):
    files = {"web/AGENTS.md": "@../docs/a.md\n", "docs/a.md": "@b.md\n", "docs/b.md": "@c.md\n", "docs/c.md": "C"}
    client = editor(write(repo, files), capabilities=CAN_MOVE_FILES)
    path = repo / "docs/a.md"

    prepared = client.request("textDocument/prepareRename", client.at(path, "b.md"))
    edit = client.rename(path, "b.md", "more/d.md")
    again = client.will_move(repo, ("docs/b.md", "docs/more/d.md"))
    client.apply(edit)

    assert (prepared["placeholder"], prepared["range"]["start"]["character"]) == ("b.md", 1)
    assert again is None
    assert (texts(repo)["docs/a.md"], texts(repo)["docs/more/d.md"]) == ("@more/d.md\n", "@../c.md\n")


def test_a_name_that_windows_cannot_hold_is_refused(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "@a.md\n", "a.md": "A"}), capabilities=CAN_MOVE_FILES)
    with pytest.raises(ResponseError, match=r"A clone on Windows could not hold aux\.md: aux is a device"):
        client.rename(repo / "AGENTS.md", "a.md", "aux.md")


@pytest.mark.parametrize(
    ("new", "warning"),
    [
        ("aux.md", "A clone on Windows could not hold aux.md: aux is a device there."),
        ("com1/a.md", "A clone on Windows could not hold com1: com1 is a device there."),
        ("B.md", "b.md already exists: on Windows and macOS that is one name."),
    ],
)
def test_the_editors_own_move_to_such_a_name_is_followed_with_a_warning(repo, editor, new, warning):
    client = editor(write(repo, {"AGENTS.md": "@a.md\n", "a.md": "A", "b.md": "B"}))
    assert client.will_move(repo, ("a.md", new))
    assert warning in client.heard("window/showMessage")[-1]["message"]


@pytest.mark.parametrize(
    ("one", "other", "names"), [("z/a.md", "z/A.md", "z/A.md and z/a.md"), ("new/a.md", "New/b.md", "New and new")]
)
def test_two_moves_to_one_name_get_a_warning(repo, editor, one, other, names):
    client = editor(write(repo, {"AGENTS.md": "@x/a.md\n@y/A.md\n", "x/a.md": "A", "y/A.md": "B", "z/keep.txt": ""}))
    assert client.will_move(repo, ("x/a.md", one), ("y/A.md", other))
    assert client.heard("window/showMessage")[-1]["message"].count(f"{names} are one name") == 1


def test_another_file_moved_onto_the_name_of_an_imported_one_gets_a_warning(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "@a.md\n", "a.md": "A", "other.md": "B"}))
    client.will_move(repo, ("other.md", "A.md"))
    assert "a.md already exists" in client.heard("window/showMessage")[-1]["message"]


def test_an_import_with_backslashes_follows_with_slashes(repo, editor):
    text = "@docs\\b.md\nSee @.\\docs\\b.md, `@docs\\b.md` and @other\\b.md\n"
    files = {"AGENTS.md": text, "CLAUDE.md": "@docs/b.md\n", "docs/b.md": "@..\\other\\b.md\n", "other/b.md": "O"}
    client = editor(write(repo, files))

    client.apply(client.will_move(repo, ("docs", "ai/rules")))

    assert texts(repo)["AGENTS.md"] == "@ai/rules/b.md\nSee @./ai/rules/b.md, `@docs\\b.md` and @other\\b.md\n"
    assert texts(repo)["docs/b.md"] == "@../../other/b.md\n"


def test_a_rename_that_was_previewed_for_long_is_ours_only_if_its_edit_was_applied():
    move = Move("/r/a.md", "/r/b.md")
    path = __file__
    promise = PendingMove([move], 0.0, path, "@b.md")

    assert promise.covers(Snapshot({path: "@b.md"}), move, 600.0)
    assert not promise.covers(Snapshot({path: "@a.md"}), move, 600.0)


def test_a_move_is_answered_before_any_scan_and_with_nothing_if_no_path_changes(repo, editor):
    files = {"web/AGENTS.md": "😀 @../docs/a.md\r\n@../b.md\r\n", "docs/a.md": "A", "b.md": "B", "notes.md": "N"}
    client = editor(write(repo, files))

    client.apply(client.will_move(repo, ("docs", "web/docs"), ("b.md", "c.md")))

    assert texts(repo)["web/AGENTS.md"] == "😀 @docs/a.md\r\n@../c.md\r\n"
    assert client.will_move(repo, ("notes.md", "docs/notes.md")) is None


def test_a_refusal_is_an_error_and_a_place_with_nothing_to_rename_is_null(repo, editor):
    write(
        repo,
        {"AGENTS.md": "Text @a.md\n", "a.md": "A", "b.md": "B", "README.md": "[a](a.md)\n", "SKILL.md": skill("a")},
    )
    client = editor(repo)

    for name, reason in (("b.md", "b.md already exists"), ("c.md", "this editor does not")):
        with pytest.raises(ResponseError, match=reason):
            client.rename(repo / "AGENTS.md", "a.md", name)
    for name, needle in (("AGENTS.md", "Text"), ("README.md", "a.md")):
        assert client.request("textDocument/prepareRename", client.at(repo / name, needle)) is None
        assert client.rename(repo / name, needle, "x.md") is None
    client.apply(client.rename(repo / "SKILL.md", "name", "b"))  # It moves nothing, so any editor can do it.
    assert texts(repo)["SKILL.md"] == skill("b")
