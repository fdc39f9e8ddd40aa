"""The standard streams. Lines that hold users' text are made harmless for the logs that they may end up in."""

from __future__ import annotations

import errno
import io
import sys
from contextlib import suppress
from typing import Any

from agentreads.text.wording import printable


class StandardOutput(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL and sys.platform == "win32":  # Its word for a pipe that was closed.
                raise BrokenPipeError from error
            raise


def inert(line: str) -> str:
    """GitHub's runner obeys a line that starts with `::` after any indentation, and `##[` anywhere in a line.

    Only a relative path can start a line of ours, so `./` keeps its meaning.
    """
    if line.lstrip().startswith("::"):
        margin = len(line) - len(line.lstrip(" "))
        line = f"{line[:margin]}./{line[margin:]}"
    return line.replace("##[", "##\\[")


def complain(message: str) -> None:
    with suppress(OSError):  # There is nowhere left to tell of that.
        print(inert(f"agentreads: {printable(message)}"), file=sys.stderr)
