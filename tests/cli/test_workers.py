"""A large check is shared among forks, and says the same as one process does."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import TIMEOUT
from tests.support.trees import skill, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there is the work shared")

PACKAGES = 240
PROGRAM = """
import os, signal, sys
from agentreads.cli.main import run

def refuse():
    print("fork", file=sys.stderr)
    raise BlockingIOError

os.sched_getaffinity = lambda _: range({cores})
os.register_at_fork(before=lambda: print("fork", file=sys.stderr))
{mishap}
run()
"""
MISHAPS = {
    "none": "",
    "killed": "os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), signal.SIGKILL))",
    "refused": "os.fork = refuse",
    "no pipe": "os.pipe = refuse",
    "not waited for": "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
}


def check(folder, cores, mishap=""):
    command = [sys.executable, "-c", PROGRAM.format(cores=cores, mishap=mishap), "check", "--format", "json"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=TIMEOUT)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_findings_do_not_depend_on_the_workers(repo, mishap):
    files = {"AGENTS.md": "@docs/shared.md\n", "docs/shared.md": "@lost.md\n"}
    for number in range(PACKAGES):
        name = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")[number % 3]
        files[f"p{number}/{name}"] = "@docs/gone.md\n\n@../docs/shared.md\n"
        files[f"p{number}/.agents/skills/a/SKILL.md"] = skill("a", "Use it: often.")
    write(repo, files)
    alone, shared = check(repo, 1), check(repo, 4, MISHAPS[mishap])
    assert (alone.stderr, shared.stderr) == ("", "fork\n" * 7)  # The scout, three checking, three fixing.
    assert (shared.returncode, shared.stdout) == (alone.returncode, alone.stdout)
    codes = [finding["code"] for finding in json.loads(shared.stdout)["findings"]]
    assert (codes.count("import-missing"), codes.count("skill-frontmatter-invalid")) == (PACKAGES + 1, PACKAGES)


@pytest.mark.parametrize("mishap", ["none", "killed"])
def test_one_large_folder_of_skills_is_shared_too(repo, mishap):
    files = {f"skills/s{number}/SKILL.md": skill(f"s{number}", body="See [it](gone.md).\n") for number in range(160)}
    files["skills/s8/SKILL.md"] = skill("s7")  # Neighbours go to different workers.
    write(repo, files)
    alone, shared = check(repo, 1), check(repo, 4, MISHAPS[mishap])
    assert shared.stderr == "fork\n" * 3  # The scout, and two checking.
    assert (shared.returncode, shared.stdout) == (alone.returncode, alone.stdout)
    codes = [finding["code"] for finding in json.loads(shared.stdout)["findings"]]
    assert (codes.count("skill-link-missing"), codes.count("skill-name-duplicate")) == (159, 1)


# The scout has told all that it knows before the walk starts, or is cut off in the middle of a message.
AHEAD = """
import agentreads.analysis.launches.forks as forks, agentreads.files.snapshot as snapshot
start, learn, learnt = forks._start, snapshot.Snapshot.learn_listing, []

def waited_for(write):
    worker, reading = start(write)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    forks._start = start
    with open(reading, "rb") as pipe:
        data = pipe.read()
    reading, writing = os.pipe()
    os.write(writing, data[: len(data) - {cut}])
    os.close(writing)
    return forks._Fork(worker, reading)

def counted(self, folder, listing):
    if not learnt:
        print("learnt", file=sys.stderr)
    learnt.append(folder)
    return learn(self, folder, listing)

forks._start, snapshot.Snapshot.learn_listing = waited_for, counted
"""


@pytest.mark.parametrize("cut", [0, 10])
@pytest.mark.parametrize("below", ["", "apps"])
def test_the_findings_do_not_depend_on_the_scout(repo, cut, below):
    dead = "@docs/gone.md\n"
    files = {
        ".gitignore": "built/\n!apps/kept/built/\n",
        "CLAUDE.md": dead,
        ".claude/rules/live.md": '---\npaths: ["**/*.live"]\n---\nText.\n',
        ".claude/rules/dead.md": '---\npaths: ["apps/*.dead"]\n---\nText.\n',
        "apps/caf\u00e9 \udcff/a.live": "",
        "apps/inner/.git/HEAD": "",
        "apps/inner/.gitignore": "own/\n",
        **{f"apps/{each}/CLAUDE.md": dead for each in ("built", "kept/built", "inner/built", "inner/own")},
        **{f"apps/many/{number}/index.ts": "" for number in range(100)},
        "apps/node_modules/a/CLAUDE.md": dead,
        "apps/z/real.md": dead,
    }
    write(repo, files)
    (repo / "apps/z/CLAUDE.md").symlink_to("real.md")
    alone, scouted = check(repo / below, 1), check(repo / below, 2, AHEAD.format(cut=cut))
    assert scouted.stderr == "fork\nlearnt\n"
    assert (scouted.returncode, scouted.stdout) == (alone.returncode, alone.stdout)
    findings = json.loads(scouted.stdout)["findings"]
    told = {Path(finding["path"]) for finding in findings if finding["code"] == "import-missing"}
    assert told - {repo / "CLAUDE.md"} == {
        repo / "apps" / path for path in ("kept/built/CLAUDE.md", "inner/built/CLAUDE.md", "z/real.md")
    }


# The scout never ends by itself, and the walk waits for each of its messages.
ENDLESS = """
import itertools, select
import agentreads.analysis.launches.forks as forks, agentreads.analysis.launches.scout as scout
listed, arrived, stop = scout._listed, forks.Stream.arrived, forks.Stream.stop

def waited_for(self):
    if self._running:
        select.select([self._running.pipe], [], [])
    return arrived(self)

def told(self):
    if self._running:
        print("stopped by", sys._getframe(1).f_code.co_name, file=sys.stderr)
    stop(self)

scout._listed = lambda *arguments: itertools.cycle(listed(*arguments))
forks.Stream.arrived, forks.Stream.stop = waited_for, told
"""


def test_the_scout_is_stopped_once_it_tells_nothing_new(repo):
    write(repo, {"CLAUDE.md": "@docs/gone.md\n", **{f"many/{number}/index.ts": "" for number in range(200)}})
    alone, scouted = check(repo, 1), check(repo, 2, ENDLESS)
    assert scouted.stderr == "fork\nstopped by take_in\n"
    assert (scouted.returncode, scouted.stdout) == (1, alone.stdout)
