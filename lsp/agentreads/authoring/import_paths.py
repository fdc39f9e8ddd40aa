"""Writing a path so that every agent with imports takes it for one."""

from __future__ import annotations

from agentreads.files.paths import relative


def spelling(target: str, base: str) -> str | None:
    """A path from `base` that every agent with imports takes for one. None if there is none."""
    return importable(relative(target, base))


def importable(path: str) -> str | None:
    if len(path.split()) != 1 or "#" in path or "`" in path:
        return None
    return path if path[0] == "." or (path[0].isascii() and path[0].isalpha()) else f"./{path}"
