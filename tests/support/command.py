"""The installed command, run as a user runs it."""

import json
import subprocess
import sysconfig
from pathlib import Path

COMMAND = str(Path(sysconfig.get_path("scripts"), "agentreads" + sysconfig.get_config_var("EXE")))
TIMEOUT = 120  # Only a hang reaches it.


def agentreads(*arguments, cwd, **options):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=TIMEOUT, **options)


def findings(cwd, *arguments):
    result = agentreads("check", *arguments, "--format", "json", cwd=cwd)
    assert result.stderr == ""
    return json.loads(result.stdout)["findings"]
