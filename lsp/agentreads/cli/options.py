"""The flags that several commands share."""

from __future__ import annotations

import argparse
import os
from functools import cache

from agentreads.agents import BY_NAME
from agentreads.cli.errors import UsageError
from agentreads.config.settings import Settings, unknown
from agentreads.files.disk import named_by_user
from agentreads.files.paths import shorten
from agentreads.files.snapshot import MAX_COMPONENTS, Snapshot
from agentreads.files.spellings import real_path
from agentreads.model.finding import Place
from agentreads.text.wording import excerpt


def reject_too_deep(written: str) -> None:
    if named_by_user(written).count(os.sep) > MAX_COMPONENTS:
        raise UsageError(f"{excerpt(written)}: more than {MAX_COMPONENTS} folders deep")


def overrides(options: argparse.Namespace) -> Settings:
    """`--agent` and `--home`, as settings that outrank the file's."""
    for name in options.agents:
        if name not in BY_NAME:
            raise UsageError(unknown("agent", name, BY_NAME))
    if options.home is not None and not os.path.isdir(options.home):
        raise UsageError(f"--home {options.home}: no such folder")
    return Settings(agents=tuple(options.agents), home=options.home and real_path(options.home))


def bad_settings(fs: Snapshot, errors: tuple[Place, ...]) -> UsageError:
    return UsageError(*(f"{location(fs, place.path, place.span.start)}: {place.message}" for place in errors))


def working_folder() -> str:
    """Some systems give it back as the user typed it."""
    return _real_folder(os.getcwd())


_real_folder = cache(real_path)  # Each finding asks.


def location(fs: Snapshot, path: str, offset: int) -> str:
    """`path:line:column`, as terminals and editors follow it."""
    source = fs.source(path)
    line, column = source.lines.position(offset) if source else (0, 0)
    return f"{shorten(path, working_folder())}:{line + 1}:{column + 1}"
