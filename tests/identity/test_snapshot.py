import os

import pytest

from agentreads.analysis.projects.hosts import this_machine
from agentreads.files import disk
from agentreads.files.live import LiveSnapshot
from agentreads.files.snapshot import Snapshot
from tests.support.trees import move, write


@pytest.fixture
def listed(monkeypatch):
    folders, list_folder = [], disk.list_folder
    monkeypatch.setattr(disk, "list_folder", lambda folder: folders.append(folder) or list_folder(folder))
    return folders


@pytest.mark.parametrize("alias", ["a.md.", "a.md ", "nul", "aux", "LONGNA~1.MD", "1."])
@pytest.mark.parametrize("as_this_machine", [False, True])
def test_a_name_that_no_listing_holds_does_not_exist(repo, monkeypatch, alias, as_this_machine):
    write(repo, {"a.md": ""})
    kind_of, path = disk.kind_of, str(repo / alias)
    monkeypatch.setattr(disk, "kind_of", lambda p: disk.Kind.FILE if p.lower() == path.lower() else kind_of(p))
    assert not Snapshot(as_this_machine=as_this_machine).entry(path).exists


def test_this_machine_finds_one_file_under_every_spelling(repo, ignore_case):
    write(repo, {"docs/a.md": ""})
    ignore_case()
    fs = Snapshot(as_this_machine=True)
    assert fs.identity(str(repo / "Docs/A.MD")) == fs.place(str(repo / "DOCS/A.md")) == str(repo / "docs/a.md")
    assert this_machine(str(repo / "DOCS")).home == str(repo / "docs")


def test_no_folder_is_listed_where_case_counts(tmp_path, listed):
    root = write(tmp_path, {"docs/a.md": ""})
    assert Snapshot().entry(str(root / "docs/a.md")).is_file
    assert (str(root / "docs") in listed) == os.path.exists(root / "docs/A.MD")


def test_typing_lists_no_folder_again(repo, ignore_case, listed):
    write(repo, {f"docs/{name}.md": "" for name in "abc"})
    ignore_case()
    fs = LiveSnapshot()
    assert fs.entry(str(repo / "docs/a.md")).is_file
    listed.clear()
    for name, exists in {"b": False, "b.md": True, "C.md": False, "c.md": True}.items():
        fs.set_buffer(str(repo / "CLAUDE.md"), name)
        assert fs.entry(str(repo / "docs" / name)).exists == exists
        assert fs.aside({}).entry(str(repo / "docs" / name)).exists == exists
    assert listed == []


@pytest.mark.parametrize("event", ["DOCS/CAF\u00c9.MD", "docs/cafe\u0301.md", "Docs"])
def test_an_event_may_spell_a_path_in_any_way(repo, ignore_case, event):
    path = str(write(repo, {"docs/caf\u00e9.md": "Old"}) / "docs/caf\u00e9.md")
    ignore_case()
    fs = LiveSnapshot()
    assert fs.text(path) == "Old"
    write(repo, {"docs/caf\u00e9.md": "New"})
    fs.refresh([str(repo / event)])
    assert fs.text(path) == "New"


@pytest.mark.parametrize(("old", "new"), [("docs/a.md", "docs/A.md"), ("docs", "Docs")])
@pytest.mark.parametrize("end", [0, 1])
def test_a_rename_that_changes_only_case_is_followed(repo, ignore_case, old, new, end):
    write(repo, {"docs/a.md": ""})
    ignore_case()
    fs, before, after = LiveSnapshot(), str(repo / "docs/a.md"), str(repo / "docs/a.md".replace(old, new))
    assert [fs.entry(before).real, fs.entry(after).real, fs.on_this_machine().entry(after).real] == [before, "", before]
    move(repo / old, repo / new)
    fs.refresh([str(repo / (old, new)[end])])
    assert [fs.entry(before).real, fs.entry(after).real, fs.on_this_machine().entry(before).real] == ["", after, after]
