"""Folders are replaced, renamed and swapped at any timing, and the server still follows the disk."""

import os
import random
import shutil
import sys
import time

import pytest

from tests.support.client import loud_codes
from tests.support.command import COMMAND
from tests.support.system import is_wine, patiently
from tests.support.trees import REPOSITORY, write

RADIAN = {"agents": ["radian"]}
SEEDS = range(int(os.environ.get("WATCH_SEEDS", "1")))
FOLDERS = ("docs", "docs/deep", "notes", "notes/deep")
FILES = tuple(f"{folder}/a.md" for folder in FOLDERS)
PAUSES = (0, 0, 0.001, 0.01, 0.03, 0.05, 0.11, 0.15)  # Around the server's own delays. They make races, and await none.

SERVER = """
import sys
from agentreads.server import watch_plan, watch_set, watcher, system_watches
watcher.POLL = 0.1
watch_set.available_mode = lambda: watch_plan.WatchMode.{mode}
if sys.platform == "linux":
    from watchdog.observers.inotify import InotifyObserver
    system_watches.tree_observer = InotifyObserver
from agentreads.cli.main import main
sys.exit(main(["serve"]))
"""
# Only the first is this system's own way. For the trees, Linux's recursive observer stands in.
COMMANDS = {"own": (COMMAND, "serve"), "polling": (sys.executable, "-c", SERVER.format(mode="POLLING"))}
if sys.platform == "linux":
    COMMANDS["trees"] = (sys.executable, "-c", SERVER.format(mode="TREES"))


@pytest.fixture(params=COMMANDS)
def client(request, repo, editor):
    client = editor(fill(repo, "start"), options=RADIAN, command=COMMANDS[request.param])
    see_that_it_follows(client, repo, "first")
    return client


def fill(repo, mark):
    top = "".join(f"@{name}\n" for name in FILES)
    return write(repo, {**REPOSITORY, "AGENTS.md": top, **dict.fromkeys(FILES, f"@gone-{mark}.md\n")})


def wait_for_the_truth(client, repo):
    def is_true():
        present = [name for name in FILES if (repo / name).exists()]
        for name in FILES:
            shown = [each["message"] for each in client.diagnostics(repo / name) if each["code"] == "import-missing"]
            tokens = (repo / name).read_text().split() if name in present else []
            if len(shown) != len(tokens) or not all(token in shown[0] for token in tokens):
                return False
        return loud_codes(client.diagnostics(repo / "AGENTS.md")).count("import-missing") == len(FILES) - len(present)

    client.wait(is_true, "findings that match the disk")


def see_that_it_follows(client, repo, mark):
    """Files are written in place, and twice: the first may be seen by the look that follows a new watch."""
    wait_for_the_truth(client, repo)
    for text in (f"@gone-{mark}.md\n", ""):
        write(repo, {name: text for name in FILES if (repo / name).parent.exists()})
        wait_for_the_truth(client, repo)


def test_the_workspace_is_swapped_for_another(client, repo, tmp_path):
    other = fill(tmp_path / "other", "other")
    patiently(repo.rename, tmp_path / "old")
    other.rename(repo)

    see_that_it_follows(client, repo, "later")


def delete(folder):
    if folder.exists():
        shutil.rmtree(folder)


def remake(folder, aside, mark):
    patiently(delete, folder)
    yield
    patiently(folder.mkdir, parents=True)
    yield
    write(folder, {"a.md": mark})


def empty_and_remake(folder, aside, mark):
    (folder / "a.md").unlink(missing_ok=True)
    yield
    patiently(delete, folder)
    patiently(folder.mkdir, parents=True)


def remove(folder, aside, mark):
    yield
    patiently(delete, folder)


def replace(folder, aside, mark):
    patiently(write(folder, {"a.md": mark}).rename, aside)
    yield
    patiently(write(aside.with_suffix(".new"), {"a.md": mark, "deep/a.md": mark}).rename, folder)


def change_while_away(folder, aside, mark):
    folder.mkdir(parents=True, exist_ok=True)
    patiently(folder.rename, aside)
    yield
    patiently(write(aside, {"a.md": mark, "deep/a.md": mark}).rename, folder)


def swap(folder, aside, mark):
    repo = folder.parent.parent if folder.name == "deep" else folder.parent
    first, second = repo / "docs", repo / "notes"
    patiently(write(first, {"deep/a.md": mark}).rename, aside)
    yield
    patiently(write(second, {"a.md": mark}).rename, first)
    yield
    patiently(aside.rename, second)


@pytest.mark.parametrize("seed", SEEDS)
def test_races(client, repo, tmp_path, seed, request):
    if is_wine() and request.node.callspec.params["client"] == "own":
        pytest.skip("Wine reports a write in a renamed folder under the folder's old name")
    chance = random.Random(seed)
    for turn in range(6):
        for step in range(chance.randint(1, 4)):
            change = chance.choice([remake, empty_and_remake, remove, replace, change_while_away, swap])
            mark = f"{turn}-{step}"
            for _ in change(repo / chance.choice(FOLDERS), tmp_path / f"aside-{mark}", f"@gone-{mark}.md\n"):
                time.sleep(chance.choice(PAUSES))
        see_that_it_follows(client, repo, turn)


@pytest.mark.parametrize("pause", [0.05, 0.12])
def test_the_only_file_goes_and_then_its_folder_is_made_anew(repo, editor, pause):
    client = editor(write(repo, {"AGENTS.md": "@docs/a.md\n", "docs/": ""}), options=RADIAN)
    for _ in range(2):
        for text, codes in (("Fine.\n", ()), ("@gone.md\n", ("import-missing",))) * 2:
            write(repo, {"docs/a.md": text})
            client.wait_for_codes(repo / "AGENTS.md")
            client.wait_for_codes(repo / "docs/a.md", *codes)
        write(repo, {"docs/a.md": "Fine.\n"})
        client.wait_for_codes(repo / "docs/a.md")

        (repo / "docs/a.md").unlink()
        time.sleep(pause)
        patiently((repo / "docs").rmdir)
        patiently((repo / "docs").mkdir)

        client.wait_for_codes(repo / "AGENTS.md", "import-missing")
