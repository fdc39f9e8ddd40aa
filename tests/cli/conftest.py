import sys
from pathlib import Path

import pytest

from agentreads.cli.main import main
from tests.support.command import agentreads, findings
from tests.support.trees import write


@pytest.fixture
def check(repo):
    """Writes the files into the repository, and runs `check` at its root."""

    def run(files, *arguments, **options):
        return agentreads("check", *arguments, cwd=write(repo, files), **options)

    return run


@pytest.fixture
def found(repo):
    """The same, giving `path severity code` for each finding above a hint."""

    def run(files, *arguments, cwd=repo):
        write(repo, files)
        return [
            f"{Path(finding['path']).relative_to(repo).as_posix()} {finding['severity']} {finding['code']}"
            for finding in findings(cwd, *arguments)
            if finding["severity"] != "hint"
        ]

    return run


@pytest.fixture
def show(repo, capsys, monkeypatch):
    for name in ("NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)

    def run(files, *arguments, is_terminal=False):
        write(repo, files)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
        assert main(["show", str(repo), *arguments]) == 0
        return capsys.readouterr().out

    return run
