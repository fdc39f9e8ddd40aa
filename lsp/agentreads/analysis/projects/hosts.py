"""The machine that a launch is simulated on."""

from __future__ import annotations

import os
from functools import cache

from agentreads.agents import AGENTS
from agentreads.files.spellings import Spellings
from agentreads.model.launch import Host


def this_machine(home: str | None = None) -> Host:
    """What is really there, the agents' own variables included."""
    names = [name for agent in AGENTS for name in agent.variables]
    variables = tuple((name, _on_disk(os.environ[name])) for name in names if name in os.environ)
    return Host(_on_disk(os.path.abspath(os.path.expanduser(home or "~"))), variables)


@cache
def _on_disk(value: str) -> str:
    """A setting or a variable may spell a folder in any way that this machine accepts."""
    return Spellings().on_disk(os.path.normpath(value)) if os.path.isabs(value) else value


def repository_alone(root: str, home: str | None = None) -> Host:
    """A host that is alike on a laptop and in CI, unless a home is named."""
    return Host(_on_disk(os.path.abspath(home))) if home else Host(None, (), root)
