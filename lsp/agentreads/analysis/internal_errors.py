"""An error of our own costs the smallest piece of work that holds it. The server logs it; a command collects it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from agentreads.records import NamedTuple
from agentreads.text.wording import excerpt

if TYPE_CHECKING:
    from agentreads.model.agent import Agent

T = TypeVar("T")


class InternalError(NamedTuple):
    work: str  # Such as "the rule import-missing".
    cause: str


_collectors: list[dict[InternalError, None]] = []


@contextmanager
def collecting() -> Iterator[None]:
    """Meanwhile, errors are kept for `collected`, and are not logged."""
    _collectors.append({})
    try:
        yield
    finally:
        _collectors.pop()


def collected() -> list[InternalError]:
    return list(_collectors[-1]) if _collectors else []


def collect(errors: Iterable[InternalError]) -> None:
    if _collectors:
        _collectors[-1].update(dict.fromkeys(errors))


def report_internal_error(work: str, error: Exception) -> None:
    if _collectors:
        collect([InternalError(work, _cause(error))])
    else:
        import logging  # Slow to import.

        logging.getLogger("agentreads").error("An internal error stopped %s. The rest goes on.", work, exc_info=error)


def _cause(error: Exception) -> str:
    import traceback  # Slow to import.

    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    path = frame.f_code.co_filename
    place = f"{os.path.basename(os.path.dirname(path))}/{os.path.basename(path)}".lstrip("/")
    return f"{type(error).__name__} at {place}:{line}: {excerpt(str(error), 200)}".removesuffix(": ")


def for_each_agent(agents: Iterable[Agent], read: Callable[[Agent], T | None]) -> tuple[tuple[Agent, T], ...]:
    """Without the agents for which `read` fails, or gives None."""
    results = []
    for agent in agents:
        try:
            if (result := read(agent)) is not None:
                results.append((agent, result))
        except Exception as error:
            report_internal_error(f"the loader of {agent.title}", error)
    return tuple(results)
