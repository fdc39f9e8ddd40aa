"""The GitHub action's own steps, run as the runner runs them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.git import committed
from tests.support.trees import write

CHECKOUT = Path(__file__).parents[2]
ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
INSTALLED = str(Path(sys.executable).with_name("agentreads"))

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The steps need the runner's own bash")


@pytest.fixture(autouse=True)
def home():
    """The real one: pip needs the user's own settings and cache."""


def run_step(name, folder, values, **variables):
    own = {key: values[re.fullmatch(r"\$\{\{ (\S+) \}\}", value)[1]] for key, value in STEPS[name]["env"].items()}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"]]
    environment = {**os.environ, **own, **{key: str(value) for key, value in variables.items()}}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def action(tmp_path):
    def run(folder, command=INSTALLED, **inputs):
        values = {
            f"inputs.{name}": inputs.get(name.replace("-", "_"), each["default"])
            for name, each in ACTION["inputs"].items()
        }
        values["steps.install.outputs.command"] = command
        return run_step("check", folder, values, GITHUB_STEP_SUMMARY=tmp_path / "summary.md")

    return run


def test_it_installs_itself_and_annotates_a_finding(action, repo, tmp_path):
    write(repo, {"CLAUDE.md": "@gone.md\n", "venv.py": "raise SystemExit(9)", "pip.py": "raise SystemExit(9)"})
    runner = {"RUNNER_TEMP": tmp_path, "GITHUB_ACTION_PATH": CHECKOUT, "GITHUB_OUTPUT": tmp_path / "output"}
    installed = run_step("install", repo, {"steps.python.outputs.python-path": sys.executable}, **runner)
    assert installed.returncode == 0, installed.stderr

    result = action(repo, (tmp_path / "output").read_text().strip().removeprefix("command="), sarif="out.sarif")

    assert (result.returncode, result.stdout.startswith("::error file=CLAUDE.md,line=1")) == (1, True)
    assert json.loads((repo / "out.sarif").read_text())["runs"][0]["results"][0]["ruleId"] == "import-missing"


@pytest.mark.parametrize(
    ("inputs", "status"),
    [
        ({"agents": "codex"}, 0),
        ({"agents": "codex, gemini", "strict": "true"}, 1),
        ({"agents": "codex", "strict": "true", "path": "my docs"}, 0),
        ({"agents": "$(echo codex)"}, 2),
    ],
)
def test_the_inputs(action, repo, inputs, status):
    write(repo, {"AGENTS.md": "@a.md\n", "a.md": "A\n", "my docs/": ""})
    assert action(repo, **inputs).returncode == status


@pytest.mark.parametrize(("fail_on", "status"), [("", 0), ("lost,cut", 1)])
def test_the_diff_goes_into_the_summary(action, tmp_path, fail_on, status):
    root = committed(tmp_path / "project", {"CLAUDE.md": "@a.md\n", "a.md": "A\n"})
    assert action(write(root, {"CLAUDE.md": "None.\n"}), diff="HEAD", fail_on=fail_on).returncode == status
    assert "| lost | import `a.md`" in (tmp_path / "summary.md").read_text()
