"""The machine that a launch is simulated on."""

from __future__ import annotations

import os

from agentreads.agents import AGENTS
from agentreads.model.launch import Host


def this_machine(home: str | None = None) -> Host:
    """What is really there, the agents' own variables included."""
    names = [name for agent in AGENTS for name in agent.variables]
    variables = tuple((name, os.environ[name]) for name in names if name in os.environ)
    return Host(os.path.abspath(os.path.expanduser(home or "~")), variables)


def repository_alone(root: str, home: str | None = None) -> Host:
    """The same on a laptop and in CI, unless a home is named."""
    return Host(os.path.abspath(home)) if home else Host(None, (), root)
