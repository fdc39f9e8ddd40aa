"""Files and skills against agents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.arrival.reasons import Fate, State
from agentreads.features.views.tree import Kind, Node

NEVER_SEEN = Fate(State.IDLE, "never seen")

_BEST_FIRST = (State.LOADED, State.CUT, State.FAILED, State.IDLE)


class Row(NamedTuple):
    path: str
    fates: tuple[Fate, ...]  # One for each agent.


def comparison(trees: Sequence[Node]) -> list[Row]:
    """Context files and what they import, then skills and subagents. A file met twice gets its better fate."""
    rows: dict[str, list[Fate]] = {}
    for kinds in ((Kind.FILE, Kind.IMPORT), (Kind.SKILL,), (Kind.SUBAGENT,)):
        for column, tree in enumerate(trees):
            for node in _walk(tree):
                if node.kind in kinds and node.path:
                    fates = rows.setdefault(node.path, [NEVER_SEEN] * len(trees))
                    fates[column] = min(node.fate, fates[column], key=lambda fate: _BEST_FIRST.index(fate.state))
    return [Row(path, tuple(fates)) for path, fates in rows.items()]


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _walk(child)
