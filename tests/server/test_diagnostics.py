"""Diagnostics and quick fixes through the real server."""

import pytest

from tests.support.client import CAN_MOVE_FILES, loud_codes, uri
from tests.support.trees import REPOSITORY, Link, skill, write

RADIAN = {"agents": ["radian"]}


def test_a_finding_is_shown_fixed_and_cleared(repo, editor):
    write(repo, {"AGENTS.md": "Read @docs/build.md.\n", "docs/build.md": "Run make.\n"})
    client, path = editor(repo, options=RADIAN), repo / "AGENTS.md"

    (found,) = client.open(path)
    assert (found["code"], found["source"], found["severity"]) == ("import-punctuation", "agentreads", 1)
    assert client.covered(path, found["range"]) == "@docs/build.md."

    client.apply(client.actions(path, "@docs")[0]["edit"])
    assert client.text(path) == "Read @docs/build.md .\n"
    assert client.diagnostics(path) == []
    assert "Run make." in client.hover(path, "@docs")


def test_a_frontmatter_fix_keeps_crlf(repo, editor):
    path = repo / ".agents/skills/a/SKILL.md"
    write(repo, {".agents/skills/a/SKILL.md": skill("a", "Use when: testing").replace("\n", "\r\n")})
    client = editor(repo)
    assert loud_codes(client.open(path)) == ["skill-frontmatter-invalid"]

    client.apply(client.actions(path, "when")[0]["edit"])

    assert client.text(path) == skill("a", '"Use when: testing"').replace("\n", "\r\n")
    assert client.diagnostics(path) == []


def test_a_fix_that_renames_is_offered_only_to_a_client_that_can(repo, editor):
    write(repo, {"agents.md": "Be brief.\n"})
    plain, able = editor(repo), editor(repo, capabilities=CAN_MOVE_FILES)
    for client in (plain, able):
        assert loud_codes(client.open(repo / "agents.md")) == ["file-misnamed"]

    assert "Rename to AGENTS.md" not in [action["title"] for action in plain.actions(repo / "agents.md", "Be")]
    able.apply(able.actions(repo / "agents.md", "Be")[0]["edit"])

    able.wait_for_codes(repo / "agents.md")
    assert (repo / "AGENTS.md").read_text() == "Be brief.\n"


def test_editing_an_imported_buffer_updates_its_importer(repo, editor):
    write(repo, {"AGENTS.md": "@docs/a.md\n", "docs/a.md": "Fine.\n"})
    client, top, imported = editor(repo, options=RADIAN), repo / "AGENTS.md", repo / "docs/a.md"
    assert client.open(top) == client.open(imported) == []

    (found,) = client.edit(imported, "See @gone.md\n")

    assert client.covered(imported, found["range"]) == "@gone.md"
    assert [each["location"]["uri"] for each in found["relatedInformation"]] == [uri(top)]
    (mirrored,) = client.wait_for_codes(top, "import-missing")
    assert client.covered(top, mirrored["range"]) == "@docs/a.md"
    assert mirrored["message"].startswith("In docs/a.md: @gone.md")

    client.close(imported)
    client.wait_for_codes(top)
    client.wait_for_codes(imported)


def test_a_file_imported_from_far_away_is_checked_as_it_is_typed(repo, editor):
    write(repo, {"apps/web/AGENTS.md": "@../../docs/a.md\n", "docs/a.md": "@gone.md\n"})
    client = editor(repo, options=RADIAN)
    client.wait_for_codes(repo / "docs/a.md", "import-missing")

    assert loud_codes(client.open(repo / "docs/a.md")) == ["import-missing"]
    assert client.edit(repo / "docs/a.md", "Fine.\n") == []


def test_ordinary_markdown_gets_nothing(repo, editor):
    write(repo, {"AGENTS.md": "@gone.md\n", "README.md": "@gone.md\n"})
    client = editor(repo)
    client.wait_for_codes(repo / "AGENTS.md", "import-missing")

    assert client.open(repo / "README.md") == []
    assert client.hover(repo / "README.md", "@gone") is None
    assert client.actions(repo / "README.md", "@gone") == []


def test_text_past_the_limit_is_greyed(repo, editor):
    kept = "x" * 65_535 + "\n"
    write(repo, {"AGENTS.md": kept + "Lost.\nAlso lost.\n"})
    client, path = editor(repo, options=RADIAN), repo / "AGENTS.md"

    finding, grey = client.open(path)

    assert (finding["code"], finding["severity"]) == ("file-truncated", 1)
    assert (grey["tags"], grey["severity"]) == ([1], 4)
    assert client.covered(path, grey["range"]) == "Lost.\nAlso lost.\n"


def test_a_shadowed_file_has_its_imports_checked_once_it_is_open(repo, editor):
    write(repo, {"AGENTS.md": "One.\n", "CLAUDE.md": "Two.\n@gone.md\n"})
    client, path = editor(repo, options=RADIAN), repo / "CLAUDE.md"
    client.wait_for_codes(path, "file-shadowed")

    assert loud_codes(client.open(path)) == ["file-shadowed", "import-missing"]
    client.close(path)
    client.wait_for_codes(path, "file-shadowed")


def test_a_file_that_was_never_saved_is_checked(repo, editor):
    assert loud_codes(editor(repo).open(repo / "new/AGENTS.md", "@gone.md\n")) == ["import-missing"]


def test_a_file_opened_through_a_link_gets_the_findings_of_both(repo, editor):
    write(repo, {"CLAUDE.md": "@gone.md\n", "AGENTS.md": Link("CLAUDE.md")})
    client = editor(repo, options={"agents": ["radian", "claude"]})

    assert loud_codes(client.open(repo / "AGENTS.md")) == ["file-symlink", "import-missing"]


def test_a_workspace_behind_a_link_keeps_the_clients_spelling(repo, editor, tmp_path):
    write(repo, {"AGENTS.md": "@gone.md\n"})
    write(tmp_path, {"alias": Link(str(repo))})

    editor(tmp_path / "alias").wait_for_codes(tmp_path / "alias/AGENTS.md", "import-missing")


def test_radians_config_is_checked_from_its_buffer(repo, editor, home):
    write(home, {".radian/config/config.toml": "schema_version = 1\n"})
    client, path = editor(repo), home / ".radian/config/config.toml"
    assert client.open(path) == []

    (found,) = client.edit(path, 'schema_version = 1\n[skills]\nextra_paths = ["~/gone"]\n')

    assert (found["code"], client.covered(path, found["range"])) == ("agent-config-invalid", '"~/gone"')


def test_several_folders_are_served_and_can_come_and_go(tmp_path, editor):
    one, two, three = (write(tmp_path / name, {**REPOSITORY, "AGENTS.md": "@gone.md\n"}) for name in "abc")
    client = editor(one, two)
    for folder in (one, two):
        client.wait_for_codes(folder / "AGENTS.md", "import-missing")

    event = {"added": [{"uri": uri(three), "name": "c"}], "removed": [{"uri": uri(one), "name": "a"}]}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})

    client.wait_for_codes(three / "AGENTS.md", "import-missing")
    client.wait_for_codes(one / "AGENTS.md")


def test_a_single_file_needs_no_folder(tmp_path, editor):
    folder = write(tmp_path, {"AGENTS.md": "@a.md\n"})
    client = editor(options=RADIAN)
    assert loud_codes(client.open(folder / "AGENTS.md")) == ["import-missing"]

    write(folder, {"a.md": "Here.\n"})

    client.wait_for_codes(folder / "AGENTS.md")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("sends_bom", [False, True])
def test_positions_hold_after_emoji_with_crlf_and_a_bom(repo, editor, encoding, sends_bom):
    text = "😀é @one.md, and\r\n\x0c\u2028😀 @two.md\r\n"
    write(repo, {"AGENTS.md": "\ufeff" + text, "one.md": "First.\n"})
    client = editor(repo, capabilities={"general": {"positionEncodings": [encoding]}}, options=RADIAN)
    path = repo / "AGENTS.md"

    found = client.open(path, "\ufeff" * sends_bom + text)

    assert client.encoding == encoding
    assert [client.covered(path, each["range"]) for each in found] == ["@one.md,", "@two.md"]
    client.apply(client.actions(path, "@one")[0]["edit"])
    assert client.text(path) == "\ufeff" * sends_bom + text.replace("one.md,", "one.md ,")
    assert "First." in client.hover(path, "@one")


def test_a_client_that_sends_ranges_is_understood(repo, editor):
    write(repo, {"AGENTS.md": "😀 @a.md\n", "a.md": "A.\n"})
    client, path = editor(repo, options=RADIAN), repo / "AGENTS.md"
    client.open(path)

    where = {"start": {"line": 0, "character": 4}, "end": {"line": 0, "character": 5}}
    changes = [{"range": where, "text": "gone"}]
    client.notify(
        "textDocument/didChange", {"textDocument": {"uri": uri(path), "version": 2}, "contentChanges": changes}
    )

    (found,) = client.wait_for_codes(path, "import-missing")
    assert found["message"].startswith("@gone.md ")


def test_a_cycle_shows_on_the_import_that_leads_to_it(repo, editor):
    write(repo, {"AGENTS.md": "@a.md\n", "a.md": "@AGENTS.md\n"})
    assert loud_codes(editor(repo, options=RADIAN).open(repo / "AGENTS.md")) == ["import-cycle"]


def test_each_open_skill_that_is_past_the_budget_says_so(repo, editor):
    write(repo, {f".agents/skills/s{n}/SKILL.md": skill(f"s{n}", "d" * 1000) for n in range(6)})
    assert loud_codes(editor(repo, options=RADIAN).open(repo / ".agents/skills/s5/SKILL.md")) == ["skill-not-listed"]
