"""What the user lets us change. Asked at the moment of an edit: no watcher tells of a change of mode."""

from __future__ import annotations

import os


def is_read_only(path: str) -> bool:
    """The mode counts for the superuser too. A file that is not there is not read-only."""
    try:
        return not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK)
    except OSError:
        return False
