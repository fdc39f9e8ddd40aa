"""Results that last as long as the files behind them stay the same.

A command runs once, so a plain dictionary serves it. A server also records what each result was computed from.
A change only marks the probes that it affects; a result finds out that it is stale when it is next asked for,
so a keystroke costs the same whatever the size of the repository.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar, cast

Key = tuple[Any, ...]  # A function, then its arguments after the first.
F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound=type)

_ABSENT = object()


class _Node:
    __slots__ = ("checked", "is_stale", "needs", "value")

    def __init__(self, value: Any, needs: tuple[_Node, ...], checked: int) -> None:
        self.value = value
        self.needs = needs
        self.checked = checked
        self.is_stale = False


class Tracker:
    def __init__(self) -> None:
        self.revision = 0
        self._nodes: dict[Key, _Node] = {}
        self._needs: list[_Node] = []
        self._recent: list[Key] = []  # Computed since the last whole sweep.

    def get(self, owner: Memo, key: Key) -> Any:
        node = self._nodes.get(key)
        if node is None or (node.checked != self.revision and not self._verify(node)):
            outer, self._needs = self._needs, []
            try:
                value = key[0](owner, *key[1:])
                node = self._nodes[key] = _Node(value, tuple(dict.fromkeys(self._needs)), self.revision)
                self._recent.append(key)
            except BaseException:
                outer += self._needs  # Whoever catches this must try again when those files change.
                raise
            finally:
                self._needs = outer
        self._needs.append(node)
        return node.value

    def _verify(self, node: _Node) -> bool:
        if node.is_stale:
            return False
        revision = self.revision
        for need in node.needs:
            if need.checked != revision and not self._verify(need):
                node.is_stale = True
                return False
        node.checked = revision
        return True

    def peek(self, key: Key) -> Any:
        node = self._nodes.get(key)
        return None if node is None else node.value

    def discard(self, key: Key) -> None:
        node = self._nodes.pop(key, None)
        if node is not None:
            node.is_stale = True
            self.revision += 1
            self._needs.clear()

    def sweep(self, *, only_recent: bool) -> Iterator[Key | None]:
        """Drop the results that nothing has asked for since the last change, and name each. None is a pause."""
        self._needs.clear()
        nodes, revision = self._nodes, self.revision
        keys, self._recent = self._recent if only_recent else list(nodes), []
        for index, key in enumerate(keys):
            node = nodes.get(key)
            if node is not None and node.checked < revision:
                nodes.pop(key).is_stale = True
                yield key
            elif node is not None and only_recent:
                self._recent.append(key)
            if not index % 256:
                yield None


class Memo:
    def __init__(self, tracker: Tracker | None) -> None:
        self.values: defaultdict[object, dict[Any, Any]] = defaultdict(dict)  # By function, then by arguments.
        self.tracker = tracker

    def oldest_with(self, path: str) -> Memo:
        """This one, or one that it lies over and in which the file is the same."""
        return self


def by_identity(record: R) -> R:
    """For a named tuple that is used as a key: comparing its contents would cost more than the cache saves."""
    for name in ("__hash__", "__eq__", "__ne__"):
        setattr(record, name, getattr(object, name))
    return record


def cached(function: F) -> F:
    """Remember `function(snapshot, *arguments)`. The arguments are positional and hashable."""

    @wraps(function)
    def remembered(owner: Memo, *arguments: Any) -> Any:
        if owner.tracker is not None:
            return owner.tracker.get(owner, (function, *arguments))
        known = owner.values[function]
        value = known.get(arguments, _ABSENT)
        if value is _ABSENT:
            value = known[arguments] = function(owner, *arguments)
        return value

    return cast(F, remembered)


def cached_by_file(function: F) -> F:
    """For `function(snapshot, path)` that looks at that file alone: a draft need not compute it again."""
    remembered = cached(function)
    return cast(F, wraps(function)(lambda owner, path: remembered(owner.oldest_with(path), path)))
