"""Changes on disk update findings with no keystroke."""

import shutil

import pytest

from tests.support.client import uri
from tests.support.trees import Link, write

RADIAN = {"agents": ["radian"]}
WATCHES = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


@pytest.fixture
def client(repo, editor):
    write(repo, {"AGENTS.md": "@docs/deep/a.md\n"})
    client = editor(repo, options=RADIAN)
    client.wait_for_codes(repo / "AGENTS.md", "import-missing")
    return client


def test_an_import_is_created_renamed_and_deleted(client, repo):
    top = repo / "AGENTS.md"
    write(repo, {"docs/deep/a.md": "A.\n"})
    client.wait_for_codes(top)

    (repo / "docs/deep/a.md").rename(repo / "docs/deep/b.md")
    client.wait_for_codes(top, "import-missing")

    (repo / "docs/deep/b.md").rename(repo / "docs/deep/a.md")
    client.wait_for_codes(top)

    shutil.rmtree(repo / "docs")
    client.wait_for_codes(top, "import-missing")


def test_a_folder_that_is_replaced_is_still_heard(client, repo, tmp_path):
    write(repo, {"docs/deep/a.md": "@gone.md\n"})
    client.wait_for_codes(repo / "docs/deep/a.md", "import-missing")

    (repo / "docs").rename(tmp_path / "old")
    write(tmp_path / "new", {"deep/a.md": "@a.md\n"}).rename(repo / "docs")
    client.wait_for_codes(repo / "docs/deep/a.md", "import-cycle")

    write(repo, {"docs/deep/a.md": "Fine.\n"})
    client.wait_for_codes(repo / "docs/deep/a.md")


def test_a_new_context_file_is_found_and_its_findings_go_with_it(client, repo):
    write(repo, {"apps/web/AGENTS.md": "@gone.md\n"})
    client.wait_for_codes(repo / "apps/web/AGENTS.md", "import-missing")

    shutil.rmtree(repo / "apps")
    client.wait_for_codes(repo / "apps/web/AGENTS.md")


def test_the_target_of_a_link_is_watched_where_it_lies(repo, editor, tmp_path):
    elsewhere = write(tmp_path / "elsewhere", {"a/SKILL.md": "---\ndescription: Fine.\n---\n"})
    write(repo, {".agents/skills/a": Link(str(elsewhere / "a")), "AGENTS.md": "@gone.md\n"})
    client = editor(repo, options=RADIAN)
    client.wait_for_codes(repo / "AGENTS.md", "import-missing")

    write(elsewhere, {"a/SKILL.md": "---\nname: a\n---\n"})

    client.wait_for_codes(elsewhere / "a/SKILL.md", "skill-description-missing")


def test_the_clients_watcher_is_used_where_it_has_one(repo, editor):
    write(repo, {"AGENTS.md": "@docs/a.md\n", "docs/a.md": "@gone.md\n"})
    client = editor(repo, capabilities=WATCHES, options=RADIAN)
    client.wait_for_codes(repo / "docs/a.md", "import-missing")
    ((registration,),) = [params["registrations"] for params in client.heard("client/registerCapability")]
    assert registration["registerOptions"] == {"watchers": [{"globPattern": "**/*"}]}

    shutil.rmtree(repo / "docs")
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri(repo / "docs"), "type": 3}]})

    client.wait_for_codes(repo / "AGENTS.md", "import-missing")
    client.wait_for_codes(repo / "docs/a.md")


def test_a_client_that_agrees_to_watch_and_reports_nothing(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "@a.md\n"}), capabilities=WATCHES, options=RADIAN)
    for _ in range(2):
        client.wait_for_codes(repo / "AGENTS.md", "import-missing")
        write(repo, {"a.md": "A.\n"})
        client.wait_for_codes(repo / "AGENTS.md")
        (repo / "a.md").unlink()


def test_an_import_from_a_drive_that_is_not_there_stops_nothing(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "@B:/notes.md\n@a.md\n"}), options=RADIAN)
    for text, codes in [("@gone.md\n", ["import-missing"]), ("Fine.\n", [])] * 2:
        write(repo, {"a.md": text})
        client.wait_for_codes(repo / "a.md", *codes)
