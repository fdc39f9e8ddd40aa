"""A large check is shared among forks, and says the same as one process does."""

import json
import subprocess
import sys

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
    assert (alone.stderr, shared.stderr) == ("", "fork\n" * 6)  # Three for the checks, three for the fixes.
    assert (shared.returncode, shared.stdout) == (alone.returncode, alone.stdout)
    codes = [finding["code"] for finding in json.loads(shared.stdout)["findings"]]
    assert (codes.count("import-missing"), codes.count("skill-frontmatter-invalid")) == (PACKAGES + 1, PACKAGES)
