"""Errors of our own and of the system end in one line and exit code 2, and never in a damaged file."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.support.command import COMMAND, TIMEOUT, agentreads
from tests.support.git import committed
from tests.support.trees import contents, skill, write

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs forks, signals or /dev/full")

SKILL = ".agents/skills/a/SKILL.md"
FIXABLE = {"AGENTS.md": "@gone.md\n", SKILL: skill("a", "Use it: often.")}
BROKEN = """
import os
FIRST = os.getpid()

def broken(*_, **__):
    raise KeyError("oops")
"""
CRASHES = {
    "the loader of Gemini CLI": """
import agentreads.agents as agents
agents.AGENTS = tuple(a._replace(load=broken) if a.name == "gemini" else a for a in agents.AGENTS)
""",
    "the rule import-cycle": """
from agentreads.analysis.launches import running
from agentreads.rules import RULES
running.CHECKS[running.Document] = [(RULES["import-cycle"], broken), *running.CHECKS[running.Document]]
""",
}
IN_A_WORKER = """
from agentreads.analysis.launches import running
from agentreads.rules import RULES
os.sched_getaffinity = lambda _: range(2)
running.CHECKS[running.Document] = [(RULES["import-cycle"], lambda *_: () if os.getpid() == FIRST else broken())]
"""


def run_after(mishap, folder, *arguments, **options):
    command = [sys.executable, "-c", f"{BROKEN}{mishap}\nfrom agentreads.cli.main import run\nrun()", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=TIMEOUT, **options)


def assert_told(result, work):
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"agentreads: internal error in {work} (KeyError at ")
    assert result.returncode == 2


@pytest.mark.parametrize("work", CRASHES)
@pytest.mark.parametrize("flag", ["--format=text", "--format=json", "--format=sarif", "--format=github", "--fix"])
def test_a_crash_fails_the_check_and_spares_the_other_findings(repo, work, flag):
    before = contents(write(repo, FIXABLE))
    result = run_after(CRASHES[work], repo, "check", flag)
    assert_told(result, work)
    assert "import-missing" in result.stdout
    assert "skill-frontmatter-invalid" in result.stdout
    assert contents(repo) == before


def test_after_a_crash_no_fix_is_printed(repo):
    crash = CRASHES["the loader of Gemini CLI"]
    patch = run_after(crash, write(repo, FIXABLE), "check", "--diff")
    piped = run_after(crash, repo, "check", "--fix", "--stdin-filename", SKILL, input=FIXABLE[SKILL])
    assert [(each.returncode, each.stdout) for each in (patch, piped)] == [(2, ""), (2, FIXABLE[SKILL])]


@only_on_linux
def test_a_crash_in_a_worker(repo):
    write(repo, {f"p{number}/AGENTS.md": "Fine.\n" for number in range(120)})
    assert_told(run_after(IN_A_WORKER, repo, "check"), "the rule import-cycle")


@pytest.mark.parametrize("command", [["show"], ["diff", "HEAD"]])
def test_the_other_agents_are_still_shown(tmp_path, command):
    work = "the loader of Gemini CLI"
    result = run_after(CRASHES[work], committed(tmp_path, FIXABLE), *command, "--format=json")
    assert_told(result, work)
    assert '"codex"' in result.stdout
    assert '"gemini"' not in result.stdout


def test_a_crash_elsewhere(repo):
    mishap = "import agentreads.analysis.check as check\ncheck.merge = broken"
    assert_told(run_after(mishap, repo, "check"), "the command check")


@only_on_linux
@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ('"$0" check >/dev/full', 2, "cannot write the output: no space left on device"),
        ('"$0" --help >/dev/full', 2, "cannot write the output: no space left on device"),
        ('"$0" show >&-', 2, "cannot write the output: it is closed"),
        ('"$0" check 1</dev/null', 2, "cannot write the output: bad file descriptor"),
        ('"$0" check >/dev/full 2>&1', 2, ""),
        ('"$0" check 2>&-', 1, ""),
        ('"$0" check missing 2>&-', 2, ""),
        ('mkdir x; cd x; rmdir ../x; "$0" check', 2, "the working folder no longer exists"),
        ('mkdir x; cd x; rmdir ../x; "$0" diff HEAD', 2, "the working folder no longer exists"),
    ],
)
def test_trouble_with_the_system(repo, script, status, message):
    command = ["sh", "-c", script, COMMAND]
    result = subprocess.run(command, cwd=write(repo, FIXABLE), capture_output=True, text=True, timeout=TIMEOUT)
    assert (result.returncode, result.stderr) == (status, message and f"agentreads: {message}\n")


@only_on_linux
def test_a_pipe_that_nobody_reads(repo):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = subprocess.run([COMMAND, "show"], cwd=repo, stdout=pipe, stderr=subprocess.PIPE, timeout=TIMEOUT)
    assert (result.returncode, result.stderr) == (1, b"")


@only_on_linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_fix_leaves_no_temporary_file(repo, name):
    names = contents(write(repo, FIXABLE)).keys()
    mishap = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.fsync = lambda _: signal.raise_signal(signal.{name})
"""
    result = run_after(mishap, repo, "check", "--fix")
    assert (result.returncode, result.stderr) == (130 if name == "SIGINT" else -getattr(signal, name), "")
    assert contents(repo).keys() == names
    assert (repo / SKILL).read_text() == skill("a", '"Use it: often."')


def test_hard_links_stay_joined(repo):
    other = write(repo, {**FIXABLE, ".claude/skills/a/": ""}) / ".claude/skills/a/SKILL.md"
    os.link(repo / SKILL, other)
    assert agentreads("check", "--fix", cwd=repo).stderr == ""
    assert other.samefile(repo / SKILL)
    assert other.read_text() == skill("a", '"Use it: often."')


@only_on_linux
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_file_that_cannot_grow_stays_as_it_was(repo, is_linked):
    write(repo, FIXABLE)
    if is_linked:
        os.link(repo / SKILL, repo / "copy")
    before, limit = contents(repo), len(FIXABLE[SKILL]) + 1
    mishap = f"""
import resource, sys
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))
"""
    result = run_after(mishap, repo, "check", "--fix")
    assert result.stderr == f"agentreads: cannot write {SKILL}: file too large\n"
    assert contents(repo) == before


@pytest.mark.parametrize(("number", "is_whole"), [("500.0", True), ("5e2", True), ("500.5", False), ("1e999", False)])
def test_javascript_has_one_kind_of_number(found, number, is_whole):
    assert (found({".claude/settings.json": f'{{"skillListingMaxDescChars": {number}}}'}) == []) == is_whole


def test_diff_masks_secrets_in_json(tmp_path):
    secret = "ghp_" + "q7Zr2Lm9Xw4Kd8Tb" * 2 + "Vn3s"
    root = write(committed(tmp_path, {}), {"CLAUDE.md": f"@{secret}.md\n", f"{secret}.md": "A.\n"})
    write(root, {f"{secret}/AGENTS.md": "A.\n", ".agents/skills/a/SKILL.md": skill(secret)})
    output = agentreads("diff", "HEAD", "--format=json", cwd=root).stdout
    assert secret not in output
    assert "•" * len(secret) in [change["name"] for each in json.loads(output)["agents"] for change in each["changes"]]
