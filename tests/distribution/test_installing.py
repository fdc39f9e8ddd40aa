"""Installed outside the checkout, from a wheel and from a git URL, it runs `check` and `serve`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import loud_codes
from tests.support.trees import write

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def home():
    """The real one: pip needs the user's own settings and cache."""


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def wheel(sources):
    run(sys.executable, "-m", "build", "--wheel", cwd=sources)
    return next(sources.glob("dist/*.whl"))


def git_url(sources):
    run("git", "init", cwd=sources)
    run("git", "add", ".", cwd=sources)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Sources", cwd=sources)
    return f"git+{sources.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_checks_and_serves(package, tmp_path, repo, editor):
    sources = tmp_path / "sources"
    shutil.copytree(CHECKOUT / "lsp", sources / "lsp", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, sources)
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    run(sys.executable, "-m", "pip", "--python", "env", "install", "--no-compile", package(sources), cwd=tmp_path)
    shutil.rmtree(sources)
    command = next((tmp_path / "env").glob("*/agentreads*"))
    write(repo, {"AGENTS.md": "@gone.md\n"})

    result = subprocess.run([command, "check", "--format", "json"], cwd=repo, capture_output=True)

    assert [finding["code"] for finding in json.loads(result.stdout)["findings"]] == ["import-missing"]
    client = editor(repo, command=(command, "serve"), options={"agents": ["radian"], "home": str(tmp_path)})
    assert loud_codes(client.open(repo / "AGENTS.md")) == ["import-missing"]
