"""Every workspace edit fits the files as they are, and spoils none."""

import pytest

from tests.support.client import CAN_MOVE_FILES, uri
from tests.support.trees import write

SKILL = ".agents/skills/a/SKILL.md"
LATIN_1 = "---\nname: a\ndescription: Café: use it for déjà vu.\n---\nBody.\n"


def actions(client, path, line, kind="quickfix"):
    where = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
    params = {"textDocument": {"uri": uri(path)}, "range": where, "context": {"diagnostics": [], "only": [kind]}}
    return client.request("textDocument/codeAction", params)


@pytest.mark.parametrize("by_f2", [False, True])
def test_a_move_does_not_wait_for_the_watcher(repo, editor, by_f2):
    files = {"AGENTS.md": "@docs/a.md\n", "CLAUDE.md": "See @docs/a.md\n", "GEMINI.md": "Nothing.\n", "docs/a.md": "A"}
    client = editor(write(repo, files), capabilities=CAN_MOVE_FILES)
    client.open(repo / "AGENTS.md")
    client.will_move(repo, ("docs/a.md", "docs/c.md"))

    write(repo, {"CLAUDE.md": "Never drop the database.\nSee @docs/a.md\n", "GEMINI.md": "Now @docs/a.md\n"})
    if by_f2:
        edit = client.rename(repo / "AGENTS.md", "docs", "docs/b.md")
    else:
        edit = client.will_move(repo, ("docs/a.md", "docs/b.md"))
    client.apply(edit)

    assert client.text(repo / "CLAUDE.md") == "Never drop the database.\nSee @docs/b.md\n"
    assert client.text(repo / "GEMINI.md") == "Now @docs/b.md\n"
    versions = [step["textDocument"].get("version") for step in edit["documentChanges"] if "edits" in step]
    assert [version is not None for version in versions] == [True, False, False]


@pytest.mark.parametrize("kind", ["quickfix", "source.fixAll"])
def test_a_fix_in_a_closed_file_does_not_wait_for_the_watcher(repo, editor, kind):
    text = "---\nname: a\ndescription: Use when: asked.\n---\nBody.\n"
    client = editor(write(repo, {SKILL: text}))
    actions(client, repo / SKILL, 2)

    write(repo, {SKILL: text.replace("asked", "asked twice")})
    client.apply(actions(client, repo / SKILL, 2, kind)[0]["edit"])

    assert client.text(repo / SKILL).replace('"', "") == text.replace("asked", "asked twice")


def test_an_editor_that_reads_latin_1_keeps_its_accents(repo, editor):
    client = editor(write(repo, {SKILL: LATIN_1.encode("latin-1")}))
    client.open(repo / SKILL, LATIN_1)

    client.apply(actions(client, repo / SKILL, 2)[0]["edit"])

    assert 'description: "Café: use it for déjà vu."\n' in client.text(repo / SKILL)


@pytest.mark.parametrize("typed", [None, "", "More.\n"])
def test_no_fix_makes_an_editor_save_what_it_could_not_read(repo, editor, typed):
    data = LATIN_1.encode("latin-1")
    client = editor(write(repo, {SKILL: data}))
    if typed is not None:
        client.open(repo / SKILL, data.decode("utf-8", "replace") + typed)

    assert actions(client, repo / SKILL, 2) == []
