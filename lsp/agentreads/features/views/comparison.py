"""Files and skills against agents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.arrival.reasons import Fate, State
from agentreads.features.views.tree import Node, NodeKind
from agentreads.files.snapshot import Snapshot

NEVER_SEEN = Fate(State.IDLE, "never seen")

_BEST_FIRST = (State.LOADED, State.CUT, State.FAILED, State.IDLE)


class Row(NamedTuple):
    path: str
    fates: tuple[Fate, ...]  # One for each agent.


def comparison(fs: Snapshot, trees: Sequence[Node]) -> list[Row]:
    """Context files and what they import, then skills and subagents. A file met twice gets its better fate.

    A skill that agents reach through different links is one row. A context file's own name decides who reads it.
    """
    rows: dict[str, list[Fate]] = {}
    names: dict[str, str] = {}
    for kinds in ((NodeKind.FILE, NodeKind.IMPORT), (NodeKind.SKILL,), (NodeKind.SUBAGENT,)):
        for column, tree in enumerate(trees):
            for node in _walk(tree):
                if node.kind in kinds and node.path:
                    key = fs.identity(node.path) if node.kind is NodeKind.SKILL else node.path
                    if key not in names or key == node.path:
                        names[key] = node.path
                    fates = rows.setdefault(key, [NEVER_SEEN] * len(trees))
                    fates[column] = min(node.fate, fates[column], key=lambda fate: _BEST_FIRST.index(fate.state))
    return [Row(names[key], tuple(fates)) for key, fates in rows.items()]


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _walk(child)
