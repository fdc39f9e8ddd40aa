"""The installed command with an ordinary user's rights, under caps that only runaway work would reach."""

import ctypes
import json
import os
import sys
from pathlib import Path

import pytest

from tests.support.command import agentreads
from tests.support.trees import write

MEMORY = 1 << 30
CPU_SECONDS = 60
CANARY = "zz/AGENTS.md"

_PR_CAPBSET_DROP = 24
_IGNORING_PERMISSIONS = (1, 2)  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH.

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits and file names")


def _cap():
    import resource  # Not on Windows.

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    for capability in _IGNORING_PERMISSIONS if os.geteuid() == 0 else ():
        if ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0):
            raise OSError("root could not give up its right to read every file")


def capped(root, *arguments, status):
    result = agentreads(*arguments, cwd=root, preexec_fn=_cap)
    assert (result.stderr, result.returncode) == ("", status)
    return result.stdout


def survived(root, files=None):
    """Runs `check` and `show`, and sees that a file beside the hostile ones is still checked.

    Returns each other file's messages, by its relative path and by code.
    """
    write(root, {**(files or {}), CANARY: "@gone.md\n"})
    found = {}
    for finding in json.loads(capped(root, "check", "--format", "json", status=1))["findings"]:
        own = found.setdefault(Path(finding["path"]).relative_to(root).as_posix(), {})
        own.setdefault(finding["code"], []).append(finding["message"])
    assert "import-missing" in found.pop(CANARY)
    assert f"{CANARY}:1:1: " in capped(root, "check", status=1)
    assert "Radian" in capped(root, "show", status=0)
    return found


def said(found, name, code):
    return " ".join(found[name][code])
