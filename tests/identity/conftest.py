import os
import subprocess
import sys

import pytest

from tests.identity import ignoring_case
from tests.support.command import COMMAND, TIMEOUT


@pytest.fixture
def command(tmp_path):
    """The command where case is ignored: the installed one, if the temporary folder is such a place."""
    (tmp_path / "probe").touch()
    return (COMMAND,) if (tmp_path / "PROBE").exists() else (sys.executable, ignoring_case.__file__)


@pytest.fixture
def run(command):
    def run(*arguments, cwd, typed="", **options):
        cwd = typed if typed and os.path.isdir(typed) else cwd
        options |= {"cwd": cwd, "env": {**os.environ, "TYPED_FOLDER": str(typed)}, "timeout": TIMEOUT}
        result = subprocess.run([*command, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
        assert result.stderr == "" or "--fix" in arguments
        return result.stdout

    return run


@pytest.fixture
def ignore_case(monkeypatch):
    """Call it, and this process ignores case from then on."""
    return lambda: ignoring_case.install(monkeypatch.setattr)
