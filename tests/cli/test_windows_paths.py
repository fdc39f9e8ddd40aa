"""Paths that Windows reads in its own way. Every system must give the findings that Linux gives."""

import os
import shutil
import subprocess

import pytest

from tests.support.command import COMMAND, TIMEOUT, agentreads, findings
from tests.support.git import committed
from tests.support.system import IS_WINDOWS, only_on_windows
from tests.support.trees import skill, write

FILES = {"docs/a.md": "A\n", "docs/a-long-name.md": "Long\n"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("See @docs/a.md.", "import-punctuation"),
        ("See @docs/a.md...", "import-punctuation"),
        ("@docs./a.md", "import-missing"),
        ("Ask @nul or @aux or @con or @COM1 first.", None),
        ("@con.md", "import-missing"),
        ("@docs/nul.md", "import-missing"),
        ("@docs/a.md::$DATA", "import-punctuation"),
        ("@docs/A-LONG~1.MD", "import-missing"),
        ("@docs\\a.md", "import-missing"),
        ("@..\\elsewhere.md", "import-missing"),
        ("@B:/notes.md", "import-missing"),
        ("@C:\\notes\\a.md", "import-missing"),
        ("@c:a.md", "import-missing"),
        ("Bind @v:model to it.", None),
    ],
)
def test_an_import(found, text, code):
    expected = [f"AGENTS.md error {code}"] if code else []
    assert found({**FILES, "AGENTS.md": f"{text}\n"}, "--agent=radian") == expected


@pytest.mark.parametrize("path", ["docs\\a.md", ".\\docs\\a.md"])
@pytest.mark.parametrize(("agent", "name"), [("radian", "AGENTS.md"), ("claude", "CLAUDE.md"), ("gemini", "GEMINI.md")])
def test_backslashes_become_slashes(repo, check, agent, name, path):
    told = check({**FILES, name: f"Read @{path} first.\n"}, "--agent", agent)
    assert (told.returncode, "only on Windows" in told.stdout) == (1, True)
    assert check({}, "--agent", agent, "--fix").returncode == 0
    assert (repo / name).read_bytes() == b"Read @docs/a.md first.\n"


@pytest.mark.parametrize(
    ("link", "meant"), [("docs\\a.md", "docs/a.md"), ("<docs/a.md >", None), ("docs/a.md.", None), ("aux.md", None)]
)
def test_a_link_in_a_skill(repo, link, meant):
    write(repo / ".agents/skills/s", {**FILES, "SKILL.md": skill("s", body=f"See [it]({link}).\n")})
    (finding,) = [each for each in findings(repo) if each["severity"] != "hint"]
    assert finding["code"] == "skill-link-missing"
    assert not meant or f"Did you mean {meant}?" in finding["message"]


def test_a_message_keeps_the_path_as_written(repo):
    (finding,) = findings(write(repo, {"AGENTS.md": "@docs\\gone:1.md\n"}), "--agent=radian")
    assert "docs\\gone:1.md does not exist" in finding["message"]


@only_on_windows
def test_the_case_of_the_drive_makes_no_difference(repo):
    lowered = str(repo)[0].lower() + str(repo)[1:]
    write(repo, {"AGENTS.md": "@gone.md\n"})
    assert findings(lowered) == findings(repo, lowered, repo) == findings(repo) != []


@pytest.mark.parametrize("command", ["check", "show", "explain"])
def test_a_closed_pipe_ends_the_command_quietly(repo, command):
    write(repo, {"AGENTS.md": "".join(f"@gone-{number}.md\n" for number in range(200))})
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = subprocess.run([COMMAND, command], cwd=repo, stdout=pipe, stderr=subprocess.PIPE, timeout=TIMEOUT)
    assert (result.returncode, result.stderr) == (1, b"")


def plant_git(folder):
    """A harmless program under that name, which fails if it is run."""
    shutil.copy(COMMAND, folder / ("git.exe" if IS_WINDOWS else "git"))


@pytest.mark.parametrize("entry", [".", "", "bin", "{repo}", "{repo}/bin"])
def test_diff_runs_no_git_from_the_repository(repo, entry):
    for folder in (repo, write(repo / "bin", {"./": ""})):
        plant_git(folder)
    others = [folder for folder in os.get_exec_path() if not shutil.which(os.path.join(folder, "git.exe"))]
    path = os.pathsep.join([entry.format(repo=repo), *(others if IS_WINDOWS else [""])])
    result = agentreads("diff", "HEAD", cwd=repo, env={**os.environ, "PATH": path})
    assert (result.returncode, "not on PATH, outside this repository" in result.stderr) == (2, True)


def test_diff_goes_on_to_the_installed_git(tmp_path):
    plant_git(root := committed(tmp_path, {"AGENTS.md": "Hello.\n"}))
    result = agentreads("diff", "HEAD", cwd=root, env={**os.environ, "PATH": f".{os.pathsep}{os.environ['PATH']}"})
    assert (result.returncode, result.stderr) == (0, "")
