"""What is watched on each system, and what is polled."""

import os
import re
import sys
from pathlib import Path

import pytest

from agentreads.files.stamps import Stamps
from agentreads.server import system_watches, watch_set
from agentreads.server.watch_plan import WatchMode, covered_by, mode_for, watches_for, with_ancestors
from tests.support.trees import write

RADIAN = {"agents": ["radian"]}
only_with_inotify = pytest.mark.skipif(sys.platform != "linux", reason="inotify is Linux's")


def paths(text):
    return {os.path.abspath(path) for path in text.split()}


INSIDE = paths("/home/me/app /home/me/app/docs /home/me/app/docs/deep /srv/lib")
OUTSIDE = paths("/ /etc /home /home/me /home/me/.claude /home/me/app-old /srv")
WORKSPACE = paths("/home/me/app /home/me/app/docs /srv/lib /deleted")
TOPS = paths("/home/me/app /srv/lib")


@pytest.mark.parametrize(
    ("platform", "has_fsevents", "watched", "polled"),
    [
        ("linux", False, INSIDE | OUTSIDE, set()),
        ("win32", False, TOPS, OUTSIDE),
        ("darwin", True, TOPS, OUTSIDE),
        ("darwin", False, set(), INSIDE | OUTSIDE),
        ("freebsd14", False, set(), INSIDE | OUTSIDE),
    ],
)
def test_each_systems_plan(platform, has_fsevents, watched, polled):
    folders = with_ancestors(paths("/etc /home/me/.claude /home/me/app-old /home/me/app/docs/deep /srv/lib"))
    mode = mode_for(platform, has_fsevents=has_fsevents)

    watches = watches_for(mode, folders, WORKSPACE)

    assert set(watches) == watched
    assert folders - covered_by(mode, set(watches), folders) == polled
    assert not any(Path(first).is_relative_to(later) for at, first in enumerate(watches) for later in watches[at + 1 :])


@pytest.mark.parametrize(
    ("error", "exists", "is_told"),
    [
        (FileNotFoundError(), False, False),
        (OSError(22, "The device is not ready"), False, False),
        (PermissionError(), True, False),
        (ImportError(), True, True),
    ],
)
def test_a_folder_that_takes_no_watch_is_polled(tmp_path, monkeypatch, error, exists, is_told):
    bad, good = str(tmp_path / "bad"), str(write(tmp_path / "good", {"a.md": ""}))
    if exists:
        os.mkdir(bad)

    def start_watch(mode, folder, listener, held):
        if folder == bad:
            raise error
        return lambda: None

    monkeypatch.setattr(watch_set, "start_watch", start_watch)
    monkeypatch.setattr(watch_set, "available_mode", lambda: WatchMode.TREES)
    watches = watch_set.WatchSet(print)

    assert watches.follow({bad, good}, [bad, good], ()) == {bad, good}
    assert watches.polled == ({bad, good} if is_told else {bad})
    assert watches.was_refused == is_told


@only_with_inotify
def test_a_watch_that_is_denied_is_not_taken_for_one(tmp_path, monkeypatch):
    import ctypes
    import errno

    from watchdog.observers import inotify_c

    def denied(*_):
        ctypes.set_errno(errno.EACCES)
        return -1

    monkeypatch.setattr(inotify_c, "inotify_add_watch", denied)

    with pytest.raises(PermissionError):
        system_watches.start_watch(WatchMode.FOLDERS, str(tmp_path), print, 0)


@only_with_inotify
def test_other_programs_keep_their_share_of_the_kernels_watches(tmp_path):
    limit = int(Path("/proc/sys/fs/inotify/max_user_watches").read_text())

    with pytest.raises(OSError, match="other programs"):
        system_watches.start_watch(WatchMode.FOLDERS, str(tmp_path), print, limit // 2)


def test_polling_looks_twice_after_a_change_and_then_rests(tmp_path):
    folder = str(write(tmp_path / "docs", {"a.md": "A."}))
    behind = {folder: {folder, os.path.join(folder, "a.md"), os.path.join(folder, "no\0name")}}
    stamps = Stamps()
    assert [stamps.changed(behind) for _ in range(3)] == [{folder}, {folder}, set()]

    write(tmp_path / "docs", {"a.md": "Longer."})

    assert [stamps.changed(behind) for _ in range(3)] == [{folder}, {folder}, set()]


@only_with_inotify
def test_a_monorepo_is_watched_less_the_trees_that_nothing_depends_on(repo, editor):
    unwatched = [f"{top}/{number}/" for top in ("node_modules", "src/0/node_modules", "build") for number in range(5)]
    watched = [f"src/{number}/" for number in range(1500)]
    write(repo, {".gitignore": "build/\n", "AGENTS.md": "@a.md\n", **dict.fromkeys(unwatched + watched, "")})
    client = editor(repo, options=RADIAN)
    for _ in range(2):
        write(repo, {"src/1499/AGENTS.md": "@gone.md\n"})
        client.wait_for_codes(repo / "src/1499/AGENTS.md", "import-missing")
        write(repo, {"src/1499/AGENTS.md": "Fine.\n"})
        client.wait_for_codes(repo / "src/1499/AGENTS.md")

    process = Path(f"/proc/{client.process.pid}")
    (inotify,) = [path.name for path in (process / "fd").iterdir() if "inotify" in os.path.realpath(path)]
    inodes = {int(found, 16) for found in re.findall(r" ino:(\w+)", (process / "fdinfo" / inotify).read_text())}
    assert [name for name in unwatched + watched if (repo / name).stat().st_ino in inodes] == watched
    assert len(list((process / "task").iterdir())) < 20
