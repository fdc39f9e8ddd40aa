"""Where a line of a view leads, and what its file is called."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.files.paths import is_inside, relative, shorten
from agentreads.files.source import Source
from agentreads.model.launch import Launch
from agentreads.text.wording import printable

_MAX_LEVELS_UP = 3


class Target(NamedTuple):
    path: str
    line: int = 0  # From 0.


def target_at(source: Source, offset: int) -> Target:
    return Target(source.path, source.lines.line_of(offset))


def name_from(launch: Launch, path: str) -> str:
    """A path as someone who stands in the launch's folder would write it."""
    home = launch.host.home
    near = relative(path, launch.cwd)
    is_agents_own = home is not None and is_inside(path, home) and relative(path, home).startswith(".")
    if is_inside(path, launch.cwd) or not (is_agents_own or near.count("../") > _MAX_LEVELS_UP):
        return printable(near)
    return printable(shorten(path, launch.cwd, home))
