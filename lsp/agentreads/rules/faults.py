"""A fault of our own costs the smallest piece of work that holds it, and goes to the log."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from agentreads.model.agent import Agent

T = TypeVar("T")


def log_crash(what: str) -> None:
    import logging  # Slow to import.

    logging.getLogger("agentreads").exception("A fault in agentreads stopped %s. The rest goes on.", what)


def for_each_agent(agents: Iterable[Agent], read: Callable[[Agent], T | None]) -> tuple[tuple[Agent, T], ...]:
    """Without the agents for which `read` fails, or gives None."""
    results = []
    for agent in agents:
        try:
            if (result := read(agent)) is not None:
                results.append((agent, result))
        except Exception:
            log_crash(f"the loader of {agent.title}")
    return tuple(results)
