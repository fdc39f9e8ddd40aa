"""The editor, where case is ignored."""

import pytest

from tests.support.client import CAN_MOVE_FILES, ResponseError, loud_codes
from tests.support.trees import move, write

FILES = {"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "A\n", "docs/b.md": "B\n"}


@pytest.fixture
def start(editor, command):
    return lambda folder: editor(folder, command=(*command, "serve"), capabilities=CAN_MOVE_FILES)


def new_texts(edit):
    return [each["newText"] for step in edit["documentChanges"] for each in step.get("edits", ())]


@pytest.mark.parametrize("name", ["docs/api.md", "docs/A.md"])
def test_a_rename_edits_each_place_once(repo, start, name):
    client, path = start(write(repo, FILES)), repo / "CLAUDE.md"
    client.open(path)
    at = client.at(path, "a.md")
    assert len(client.request("textDocument/references", at | {"context": {"includeDeclaration": False}})) == 1
    edit = client.request("textDocument/rename", at | {"newName": name})
    assert len(new_texts(edit)) == 1
    client.apply(edit)
    assert client.text(path) == f"@{name}\n"
    assert sorted(f"docs/{each.name}" for each in (repo / "docs").iterdir()) == [name, "docs/b.md"]
    client.wait_for_codes(path)


@pytest.mark.parametrize(("name", "taken"), [("docs/B.md", "docs/b.md"), ("Docs/c.md", "docs")])
def test_a_rename_never_lands_on_another_spelling(repo, start, name, taken):
    client, path = start(write(repo, FILES)), repo / "CLAUDE.md"
    client.open(path)
    with pytest.raises(ResponseError, match=f"{taken} already exists"):
        client.request("textDocument/rename", client.at(path, "a.md") | {"newName": name})


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("docs/a.md", "docs/A.md", "@docs/A.md\n"),
        ("docs", "Docs", "@Docs/a.md\n"),
        ("DOCS/A.md", "DOCS/c.md", "@docs/c.md\n"),
    ],
)
def test_the_editors_own_move_is_followed(repo, start, old, new, text):
    client, path = start(write(repo, FILES)), repo / "CLAUDE.md"
    client.open(path)
    files = [{"oldUri": client.uri(repo / old), "newUri": client.uri(repo / new)}]
    client.apply(client.request("workspace/willRenameFiles", {"files": files}))
    assert client.text(path) == text
    move(repo / old.lower(), repo / new.replace("DOCS", "docs"))
    client.notify("workspace/didRenameFiles", {"files": files})
    assert loud_codes(client.edit(path, text + "\n")) == []


def test_a_buffer_under_another_spelling_is_the_same_file(repo, start):
    client = start(write(repo, FILES))
    client.open(tab := repo / "Docs/A.MD", "A\n")
    client.edit(tab, "@gone.md\n")
    client.wait_for_codes(tab, "import-missing")
    assert "@gone.md" in client.request("agentreads/preview", {"uri": client.uri(tab), "agent": "claude"})["text"]


def test_the_preview_follows_an_import_that_works_only_here(repo, start):
    client, path = start(write(repo, {"CLAUDE.md": "@Notes.md\n", "notes.md": "Saved\n"})), repo / "CLAUDE.md"
    (diagnostic,) = [each for each in client.open(path) if each["code"] == "import-missing"]
    assert "only where case is ignored" in diagnostic["message"]
    params = {"uri": client.uri(path), "agent": "claude"}
    assert "Saved" in client.request("agentreads/preview", params)["text"]
    client.open(repo / "notes.md")
    client.edit(repo / "notes.md", "Typed\n\n@gone.md\n")
    assert "Typed" in client.request("agentreads/preview", params)["text"]
    client.wait_for_codes(repo / "notes.md", "import-missing")


def test_the_workspace_folder_may_be_spelled_in_any_case(repo, start):
    write(repo, {"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@gone.md\n"})
    client = start(typed := repo.with_name(repo.name.upper()))
    client.wait_for_codes(typed / "docs/a.md", "import-missing")
    write(repo, {"docs/gone.md": "Here\n"})
    event = {"uri": client.uri(typed / "DOCS/GONE.md"), "type": 1}
    client.notify("workspace/didChangeWatchedFiles", {"changes": [event]})
    client.wait_for_codes(typed / "docs/a.md")
