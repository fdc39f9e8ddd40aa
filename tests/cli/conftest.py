from pathlib import Path

import pytest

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
