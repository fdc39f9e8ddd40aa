"""A command run on a real pseudo-terminal."""

import contextlib
import os
import subprocess

import pytest

from tests.support.command import TIMEOUT


def on_terminal(*command, cwd, **variables):
    """All that it writes to standard output and standard error."""
    pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
    reader, writer = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    process = subprocess.Popen(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=writer, stderr=writer)
    os.close(writer)
    output = b""
    with contextlib.suppress(OSError):  # How Linux says that the other end is closed.
        while chunk := os.read(reader, 1 << 16):
            output += chunk
    os.close(reader)
    process.wait(TIMEOUT)
    return output.decode().replace("\r\n", "\n")
