"""Network shares and junctions, with stubs for the system calls: no test here reaches a host."""

import json
import ntpath
import os
import stat
from types import SimpleNamespace

import pytest

from agentreads.cli.main import main
from agentreads.files import disk, win32
from agentreads.files.live import LiveSnapshot
from agentreads.files.snapshot import Snapshot
from tests.support.system import only_on_windows
from tests.support.trees import REPOSITORY, skill, write

OWN, OTHER = r"\\own.invalid\share", r"\\other.invalid\share"


@pytest.fixture(autouse=True)
def _nothing_admitted(monkeypatch):
    monkeypatch.setattr(win32, "_admitted", set())


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"C:\a\nul", r"\\?\C:\a\nul"),
        ("C:/a/b.md.", r"\\?\C:\a\b.md."),
        (r"\\OWN.invalid\Share\a", r"\\?\UNC\OWN.invalid\Share\a"),
        (r"\\home.invalid\users\a", r"\\?\UNC\home.invalid\users\a"),
        (r"\\own.invalid\second\a", None),
        (rf"{OWN}\..\..\other.invalid\share", r"\\?\UNC\own.invalid\share\other.invalid\share"),
        (rf"{OTHER}\a", None),
        ("//other.invalid/share/a", None),
        (r"\/other.invalid/share/a", None),
        (r"\\other.invalid", None),
        (r"\\?\UNC\other.invalid\share\a", None),
        (r"\??\UNC\other.invalid\share\a", None),
        (r"\\?\GLOBALROOT\Device\Mup\other.invalid\share", None),
        (r"\\.\pipe\a", None),
        (r"\\.\C:\a", None),
        (r"C:\a.md:stream", None),
        ("C:a.md", None),
    ],
)
def test_what_is_in_reach(monkeypatch, path, expected):
    monkeypatch.setenv("USERPROFILE", r"\\home.invalid\users\me")
    win32.admit(rf"{OWN}\project")
    assert win32.literal(path) == expected


@pytest.fixture
def system(tmp_path, monkeypatch):
    """OWN is a local folder. A call for any other share is recorded and fails. `junctions` maps folders to targets."""
    system = SimpleNamespace(share=write(tmp_path / "share", {"./": ""}), strayed=[], junctions={})

    def local(path):
        plain = win32.plain(os.fspath(path)).replace("/", "\\")
        if plain.startswith(OWN):
            return str(system.share) + plain[len(OWN) :]
        if plain.startswith(("\\\\", "\\??")):
            system.strayed.append(plain)
            raise FileNotFoundError(2, "no such host", path, 53)
        return path

    def stubbed(call):
        return lambda path, *more, **options: call(path if isinstance(path, int) else local(path), *more, **options)

    for name in ("stat", "lstat", "scandir", "listdir", "open", "readlink", "access"):
        monkeypatch.setattr(os, name, stubbed(getattr(os, name)))
    for name in ("isdir", "isfile", "islink", "exists", "lexists"):
        monkeypatch.setattr(ntpath, name, stubbed(getattr(ntpath, name)))
    monkeypatch.setattr(disk.win32_open, "open_shared", stubbed(disk.win32_open.open_shared))
    realpath, lstat, readlink = ntpath.realpath, os.lstat, os.readlink
    monkeypatch.setattr(ntpath, "realpath", lambda path: realpath(local(path)).replace(str(system.share), OWN))
    junction = SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=stat.IO_REPARSE_TAG_MOUNT_POINT)
    monkeypatch.setattr(
        os, "lstat", lambda path: junction if win32.plain(str(path)) in system.junctions else lstat(path)
    )
    monkeypatch.setattr(os, "readlink", lambda path: system.junctions.get(win32.plain(str(path))) or readlink(path))
    return system


def checked(capsys, folder):
    main(["check", str(folder), "--format=json"])
    printed = capsys.readouterr()
    assert printed.err == ""
    return json.loads(printed.out)["findings"]


@only_on_windows
@pytest.mark.parametrize("share", [OTHER, "//other.invalid/share", r"\\?\UNC\other.invalid\share", "//./pipe"])
def test_no_file_can_lead_to_a_share(repo, system, capsys, share):
    files = {
        **dict.fromkeys(("AGENTS.md", "CLAUDE.md", "GEMINI.md"), f"@{share}/a.md\n"),
        "flat/AGENTS.md": f"{share}/a.md",
        ".agents/skills/s/SKILL.md": skill("s", body=f"[a]({share}/a.md) [b](%2F%2Fother.invalid/share/a.md)\n"),
        ".gemini/settings.json": json.dumps({"context": {"includeDirectories": [share], "fileName": f"{share}/a"}}),
        ".git/config": f"[include]\npath = {json.dumps(share + '/a')}\n[core]\nexcludesFile = {json.dumps(share)}\n",
        "inner/.git": f"gitdir: {share}/git\n",
        "inner/AGENTS.md": "Hello.\n",
    }
    system.junctions[str(repo / ".claude")] = r"\\?\UNC\other.invalid\share"
    assert checked(capsys, write(repo, files))
    assert main(["show", str(repo)]) == 0
    assert system.strayed == []


@only_on_windows
def test_a_share_is_neither_read_nor_watched(system):
    fs, path = LiveSnapshot(), rf"{OTHER}\a.md"
    assert not fs.entry(path).exists
    assert list(fs.probed_folders) == []
    assert (disk.read(path), disk.read_whole(path)) == (disk.ReadError.MISSING, b"")
    assert [ask(path) for ask in (disk.list_folder, disk.link_target, disk.status_of)] == [None] * 3
    assert system.strayed == []


@only_on_windows
def test_a_project_on_a_share_is_served(system, capsys):
    write(system.share / "project", {**REPOSITORY, "AGENTS.md": "@a.md\n", "a.md": f"@{OTHER}\\b.md\n"})
    errors = [(f["path"], f["code"]) for f in checked(capsys, rf"{OWN}\project") if f["severity"] == "error"]
    assert errors == [(rf"{OWN}\project\a.md", "import-missing")]
    assert system.strayed == []


@only_on_windows
def test_a_junction_is_a_link_and_a_mounted_disk_is_a_folder(repo, system):
    write(repo, {"real/a.md": "A\n", "disk/a.md": "A\n"})
    system.junctions[str(repo / "joined")] = f"\\\\?\\{repo / 'real'}"
    system.junctions[str(repo / "disk")] = "\\\\?\\Volume{00000000-0000-0000-0000-000000000000}\\"
    kinds = [disk.kind_of(str(repo / name)) for name in ("joined", "disk")]
    assert kinds == [disk.Kind.LINK, disk.Kind.FOLDER]
    assert disk.link_target(str(repo / "joined")) == str(repo / "real")


@only_on_windows
def test_a_real_junction(repo):
    from _winapi import CreateJunction

    try:
        CreateJunction(str(write(repo / "real", {"a.md": "A\n"})), str(repo / "joined"))
    except OSError:
        pytest.skip("this system makes no junctions")
    assert Snapshot().names(str(repo))["joined"] is disk.Kind.LINK
    assert Snapshot().entry(str(repo / "joined/a.md")).real == str(repo / "real/a.md")
