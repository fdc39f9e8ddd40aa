"""Lines that hold users' text, made harmless for the logs that they may end up in."""

from __future__ import annotations

import sys
from contextlib import suppress

from agentreads.text.wording import printable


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
