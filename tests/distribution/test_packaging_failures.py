"""A package that cannot be built stops no other."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest


def test_the_rest_are_built_and_each_failure_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "client-vscode/scripts")
    package = importlib.import_module("package")
    failures = {
        "win32-arm64": package.UnavailableError("conda-forge gave no Python"),
        "darwin-x64": subprocess.CalledProcessError(1, "pip", stderr="No matching distribution\n"),
    }

    def build(name, wheel, stage, output):
        if name in failures:
            raise failures[name]
        output.touch()

    def make_wheel(command, check):
        Path(command[command.index("--wheel-dir") + 1], "agentreads.whl").touch()

    monkeypatch.setattr(package, "PROJECT", tmp_path)
    monkeypatch.setattr(package, "_build", build)
    monkeypatch.setattr(subprocess, "run", make_wheel)
    monkeypatch.setattr(sys, "argv", ["package.py", *failures, "linux-x64"])
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist/agentreads-darwin-x64.vsix").touch()

    with pytest.raises(SystemExit) as stop:
        package.main()

    assert stop.value.code.splitlines() == [
        "Not built: win32-arm64",
        "    conda-forge gave no Python",
        "Not built: darwin-x64",
        "    No matching distribution",
    ]
    assert [path.name for path in (tmp_path / "dist").iterdir()] == ["agentreads-linux-x64.vsix"]
    assert "agentreads-linux-x64.vsix: 0.0 MB" in capsys.readouterr().out
