"""Rows of one folder that say the same, as one row."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from agentreads.analysis.arrival.reasons import name_from
from agentreads.features.views.tree import Node, NodeKind
from agentreads.model.launch import Launch
from agentreads.model.skill import SKILL_FILE

T = TypeVar("T")

_MIN_FOLDED = 3
_FILES = (NodeKind.FILE, NodeKind.IMPORT)


def groups(rows: Iterable[T], key: Callable[[T], Hashable | None]) -> list[list[T]]:
    """Each group stands where its first row stood. A row with no key, or with few like it, stays alone."""
    keyed = [(key(row), row) for row in rows]
    alike: dict[Hashable, list[T]] = {}
    for own, row in keyed:
        alike.setdefault(own, []).append(row)
    large = {own for own, group in alike.items() if own is not None and len(group) >= _MIN_FOLDED}
    return [alike.pop(own) if own in large else [row] for own, row in keyed if own in alike]


def pattern(path: str) -> str:
    """The glob for a file and its neighbours: `rules/*.md`, or `skills/*/SKILL.md`."""
    tail, glob = _tail(path)
    return path[: -len(tail)] + glob


def own_part(path: str) -> str:
    """What tells it from the neighbours that share its pattern: a file's name, or a skill's folder."""
    return _tail(path)[0].partition("/")[0]


def _tail(path: str) -> tuple[str, str]:
    parts = path.replace(os.sep, "/").split("/")
    if parts[-1] == SKILL_FILE:
        return "/".join(parts[-2:]), f"*/{SKILL_FILE}"
    return parts[-1], "*" + os.path.splitext(parts[-1])[1]


def folded_children(launch: Launch, node: Node) -> list[tuple[Node, list[str]]]:
    """Each row, with the names that it stands for if it is folded."""
    return [(group[0], []) if len(group) == 1 else _as_one(launch, group) for group in groups(node.children, _key)]


def _key(node: Node) -> Hashable | None:
    # A file that arrives keeps its row: its place in the order and its size are news.
    has_own_news = node.kind in _FILES and (node.tokens or not node.explanation)
    if not node.path or node.children or has_own_news:
        return None
    return node.kind, pattern(node.path), node.fate.state, _for_all(node, node.explanation)


def _for_all(node: Node, text: str) -> str:
    """The text with a glob where it names the row's own file, or a namesake in another folder."""
    tail, glob = _tail(node.path)
    return text.replace(f"/{tail}", f"/{glob}")


def _as_one(launch: Launch, group: list[Node]) -> tuple[Node, list[str]]:
    first, sizes = group[0], [node.size for node in group if node.size is not None]
    place, remark = pattern(name_from(launch, first.path)), _for_all(first, first.remark)
    row = Node(
        first.kind,
        f"{place} ({len(group):,})",
        first.fate._replace(reason=_for_all(first, first.fate.reason)),
        size=sum(sizes) if sizes else None,
        remark=first.fate.word if remark == place else remark,
    )
    return row, sorted(node.label.rpartition("/")[2] if node.kind in _FILES else node.label for node in group)
