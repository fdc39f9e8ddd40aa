"""One file under several names: other spellings of its URI, links, and tabs that the disk has left behind."""

import os
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from agentreads.server.uris import name_in
from tests.support.client import loud_codes, uri
from tests.support.trees import REPOSITORY, Link, skill, write
from tests.support.uris import neovim, path_of, vscode

RADIAN = {"agents": ["radian"]}
CLAUDE = {"agents": ["claude"]}


@pytest.mark.parametrize(
    ("path", "by_vscode", "by_neovim"),
    [
        (PurePosixPath("/Work (old)/a.md"), "file:///Work%20%28old%29/a.md", "file:///Work%20(old)/a.md"),
        (
            PurePosixPath("/répo/a;b@c+%#.md"),
            "file:///r%C3%A9po/a%3Bb%40c%2B%25%23.md",
            "file:///r%c3%a9po/a;b@c+%25%23.md",
        ),
        (PureWindowsPath(r"C:\Work\a.md"), "file:///c%3A/Work/a.md", "file:///C:/Work/a.md"),
    ],
)
def test_each_editors_spelling_names_the_same_file(path, by_vscode, by_neovim):
    assert (vscode(path), neovim(path)) == (by_vscode, by_neovim)
    assert name_in(by_vscode) == name_in(by_neovim) != name_in(by_neovim + "x")


def kept_by(client, key):
    """The codes that an editor is left with, if it tells files apart by `key(uri)`."""
    client.catch_up()
    latest = {key(each["uri"]): each["diagnostics"] for each in client.heard("textDocument/publishDiagnostics")}
    return {name: loud_codes(found) for name, found in latest.items() if loud_codes(found)}


def rescan(client, root):
    """Until a whole scan has been published: taking findings back comes last, and the second scan follows that."""
    for _ in range(2):
        write(root, {"mark/CLAUDE.md": "@gone.md\n"})
        client.wait(lambda: client.diagnostics(root / "mark/CLAUDE.md"))
        (root / "mark/CLAUDE.md").unlink()
        client.wait(lambda: not client.diagnostics(root / "mark/CLAUDE.md"))


@pytest.mark.parametrize("spelling", [vscode, neovim])
def test_opening_and_closing_a_file_keeps_its_findings(tmp_path, editor, spelling):
    root = write(tmp_path / "Work (old)", {**REPOSITORY, "répo (1)/CLAUDE.md": "@gone.md\n"})
    client, path = editor(root, options=CLAUDE, spelling=spelling), root / "répo (1)/CLAUDE.md"
    client.wait_for_codes(path, "import-missing")

    client.open(path)
    rescan(client, root)
    assert kept_by(client, path_of) == {path: ["import-missing"]}
    assert kept_by(client, str) == {spelling(path): ["import-missing"]}

    client.close(path)
    rescan(client, root)
    assert kept_by(client, path_of) == {path: ["import-missing"]}
    assert list(kept_by(client, str).values()) == [["import-missing"]]


def test_a_tab_is_known_under_another_spelling(tmp_path, editor):
    root = write(tmp_path / "répo", {**REPOSITORY, "AGENTS.md": "Fine.\n"})
    client, path = editor(root, options=RADIAN, spelling=neovim), root / "AGENTS.md"
    client.open(path)

    client.uri = vscode
    assert loud_codes(client.edit(path, "@gone.md\n")) == ["import-missing"]
    client.uri = neovim
    client.close(path)
    client.wait_for_codes(path)


def test_opening_a_link_keeps_the_findings_in_an_editor_that_resolves_links(repo, editor):
    write(repo, {"AGENTS.md": "@gone.md\n", "CLAUDE.md": Link("AGENTS.md")})
    client = editor(repo, options=CLAUDE)
    client.wait_for_codes(repo / "AGENTS.md", "import-missing")

    client.open(repo / "CLAUDE.md")
    rescan(client, repo)

    assert kept_by(client, lambda address: path_of(address).resolve()) == {repo / "AGENTS.md": ["import-missing"]}


@pytest.fixture
def importing(repo, editor):
    write(repo, {"AGENTS.md": "@docs/a.md\n", "docs/a.md": "Old.\n"})
    client, top, imported = editor(repo, options=RADIAN), repo / "AGENTS.md", repo / "docs/a.md"
    assert client.open(top) == client.open(imported) == []
    return client, top, imported


@pytest.mark.parametrize("was_saved", [False, True])
def test_the_disk_wins_over_an_unedited_tab(importing, was_saved):
    client, top, imported = importing
    if was_saved:
        client.edit(imported, "Old, and saved.\n")
        client.save(imported)
        client.catch_up()

    imported.unlink()
    client.wait_for_codes(top, "import-missing")
    assert "Old" not in client.hover(top, "@docs")

    imported.write_text("New. @a.md\n")
    client.wait_for_codes(top, "import-cycle")
    assert "New." in client.hover(top, "@docs")
    assert client.diagnostics(imported) == []  # The tab still shows the old text.

    assert loud_codes(client.edit(imported, "New. @a.md\n")) == ["import-cycle"]


def test_the_unedited_tab_of_a_deleted_skill_shows_nothing(repo, editor):
    client, path = editor(write(repo, {".agents/skills/a/SKILL.md": skill("a")})), repo / ".agents/skills/a/SKILL.md"
    client.open(path)

    path.unlink()
    rescan(client, repo)

    sent = client.heard("textDocument/publishDiagnostics")
    assert [each["diagnostics"] for each in sent if each["uri"] == uri(path)] == [[]]


def test_unsaved_text_outlives_its_file(importing, repo):
    client, top, imported = importing
    client.edit(imported, "Unsaved.\n")

    imported.unlink()
    rescan(client, repo)

    assert client.diagnostics(top) == []
    assert "Unsaved." in client.hover(top, "@docs")


@pytest.fixture(params=[("AGENTS.md", "CLAUDE.md"), ("CLAUDE.md", "AGENTS.md")], ids=["file first", "link first"])
def twins(request, repo, editor):
    write(repo, {"AGENTS.md": "Fine.\n", "CLAUDE.md": Link("AGENTS.md"), "a.md": "Apples.\n", "b.md": "Beans.\n"})
    return editor(repo, options={"agents": ["claude", "radian"]}), *(repo / name for name in request.param)


def test_opening_the_other_name_leaves_unsaved_text_its_findings(twins, repo):
    client, first, second = twins
    client.open(first, "@gone.md\n")

    assert client.open(second) == []
    rescan(client, repo)

    assert (loud_codes(client.diagnostics(first)), client.diagnostics(second)) == (["import-missing"], [])


@pytest.mark.parametrize("other_text", ["See @a.md.\n", "\n\nAlso read @b.md.\n"], ids=["same text", "other text"])
def test_each_tab_is_served_from_its_own_text(twins, repo, other_text):
    client, first, second = twins
    client.open(first, "See @a.md.\n")
    client.open(second, other_text)
    rescan(client, repo)

    for path in (first, second):
        token = client.text(path).split()[-1]
        assert [client.covered(path, each["range"]) for each in client.diagnostics(path)] == [token]
        assert list(client.actions(path, token)[0]["edit"]["changes"]) == [uri(path)]
    client.apply(client.actions(first, "@a")[0]["edit"])
    client.edit(second, other_text)

    assert (client.text(first), client.text(second)) == ("See @a.md .\n", other_text)
    assert "Apples." in client.hover(first, "@a")


def test_the_earlier_of_two_unsaved_tabs_gets_what_only_a_far_launch_finds(repo, editor):
    write(repo, {"AGENTS.md": "Fine.\n", "CLAUDE.md": Link("AGENTS.md"), "app/CLAUDE.md": "App.\n", "a.md": "A.\n"})
    client = editor(repo, options=CLAUDE)
    client.open(repo / "CLAUDE.md", "@a.md\n")
    client.open(repo / "AGENTS.md", "Other.\n")

    rescan(client, repo)

    assert [each["code"] for each in client.diagnostics(repo / "CLAUDE.md")] == ["import-needs-approval"]


def test_the_earlier_of_two_unsaved_tabs_still_follows_the_disk(twins, repo):
    client, first, second = twins
    client.open(first, "@docs/new.md\n")
    client.open(second, "Other.\n")
    write(repo, {"docs/": ""})
    rescan(client, repo)
    assert loud_codes(client.diagnostics(first)) == ["import-missing"]

    write(repo, {"docs/new.md": "Here.\n"})

    client.wait_for_codes(first)
    assert "Here." in client.hover(first, "@docs")
    (link,) = client.request("textDocument/documentLink", {"textDocument": {"uri": uri(first)}})
    assert link["target"] == uri(repo / "docs/new.md")


@pytest.mark.parametrize("other", ["repo/notes.txt", "far/away/notes.txt"])
def test_a_write_through_a_hard_link_is_seen(tmp_path, editor, other):
    root = write(tmp_path / "repo", {**REPOSITORY, "AGENTS.md": "@gone.md\n"})
    write(tmp_path, {"far/away/": ""})
    os.link(root / "AGENTS.md", tmp_path / other)
    client = editor(root, options=RADIAN)
    client.wait_for_codes(root / "AGENTS.md", "import-missing")
    rescan(client, root)

    (tmp_path / other).write_text("Fine.\n")

    client.wait_for_codes(root / "AGENTS.md")


def test_a_move_edits_no_tab_that_the_disk_has_left_behind(importing, repo):
    client, top, imported = importing
    top.write_text("Another branch.\n\n@docs/a.md\n")

    move = {"oldUri": uri(imported), "newUri": uri(repo / "b.md")}
    assert client.request("workspace/willRenameFiles", {"files": [move]}) is None

    (told,) = client.heard("window/showMessage")
    assert "older text of AGENTS.md" in told["message"]
