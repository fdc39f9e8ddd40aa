"""Results that last as long as the files behind them stay the same.

A command runs once, so a plain dictionary serves it. A server also records what each result was computed from.
A change only marks the probes that it affects; a result finds out that it is stale when it is next asked for,
so a keystroke costs the same whatever the size of the repository. A result that rests on no open buffer is not even
looked into after a keystroke.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar, cast

Key = tuple[Any, ...]  # A function, then its arguments after the first.
F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound=type)

_ABSENT = object()
_STALE = -1
_STEP = 256  # Results between two pauses of a sweep.
_IS_VOLATILE = attrgetter("is_volatile")


class _Node:
    __slots__ = ("checked", "is_volatile", "needs", "value")

    def __init__(self, value: Any, needs: tuple[_Node, ...], checked: int) -> None:
        self.value = value
        self.needs = needs
        self.checked = checked  # The last revision at which it was known to be fresh, or `_STALE`.
        self.is_volatile: bool = any(map(_IS_VOLATILE, needs))  # It rests on an open buffer.


class Tracker:
    def __init__(self) -> None:
        self.revision = 0
        # By function: a table grows as its entries are replaced, and typing replaces those of only a few.
        self._nodes: defaultdict[object, dict[Key, _Node]] = defaultdict(dict)
        self._strings: dict[str, str] = {}  # Met since the last sweep.
        self._needs: list[_Node] = []
        self._recent: list[Key] = []  # Computed since the last whole sweep.
        self._durable_since = 0  # The last revision that changed anything but an open buffer.
        self._skipped: set[_Node] = set()  # Found to be fresh without a look at what they need.
        self._buffer = _Node(None, (), 0)
        self._buffer.is_volatile = True

    def note_buffer(self) -> None:
        """The result that is being computed comes from an open buffer."""
        self._needs.append(self._buffer)

    def shared(self, text: str) -> str:
        """One copy of a path or name, for the many results that hold it. Python 3.12 never frees an interned one."""
        return self._strings.setdefault(text, text)

    def with_shared_strings(self, key: Key) -> Key:
        return tuple([self.shared(part) if type(part) is str else part for part in key])

    def get(self, owner: Memo, key: Key, *, is_shared: bool = False) -> Any:
        nodes = self._nodes[key[0]]
        node = nodes.get(key)
        if node is None or (node.checked != self.revision and not self._verify(node)):
            if node is None and not is_shared:
                key = self.with_shared_strings(key)
            outer, self._needs = self._needs, []
            try:
                value = key[0](owner, *key[1:])
                node = nodes[key] = _Node(value, tuple(dict.fromkeys(self._needs)), self.revision)
                self._recent.append(key)
            except BaseException:
                outer += self._needs  # Whoever catches this must try again when those files change.
                raise
            finally:
                self._needs = outer
        self._needs.append(node)
        return node.value

    def _verify(self, node: _Node) -> bool:
        if node.checked == _STALE:
            return False
        revision = self.revision
        if node.is_volatile or node.checked < self._durable_since:
            for need in node.needs:
                if need.checked != revision and not self._verify(need):
                    node.checked = _STALE
                    return False
        elif node.needs:
            self._skipped.add(node)
        node.checked = revision
        return True

    def peek(self, key: Key) -> Any:
        node = self._nodes[key[0]].get(key)
        return None if node is None else node.value

    def discard(self, key: Key) -> None:
        node = self._nodes[key[0]].pop(key, None)
        if node is not None:
            node.checked = _STALE
            self.revision += 1
            if not node.is_volatile:
                self._durable_since = self.revision
            self._needs.clear()
            self._skipped.clear()

    def sweep(self, *, only_recent: bool) -> Iterator[Key | None]:
        """Drop the results that nothing has asked for since the last change, and name each. None is a pause.

        A change during a pause ends it. All are dropped in one go, so that none outlives what it needs.
        """
        self._needs.clear()
        self._strings.clear()
        nodes, revision = self._nodes, self.revision
        unused: list[Key] = []
        # A table at a time: to copy all keys at once would hold up a keystroke.
        for keys in map(list, [self._recent] if only_recent else list(nodes.values())):
            for start in range(0, len(keys), _STEP):
                yield from self._mark_skipped()
                unused += [key for key in keys[start : start + _STEP] if self._is_unused(key)]
                yield None
                if self.revision != revision:
                    return
        yield from self._mark_skipped()
        if self.revision == revision:
            for key in unused:
                if self._is_unused(key):
                    nodes[key[0]].pop(key).checked = _STALE
                    yield key
            self._recent = [key for key in dict.fromkeys(self._recent) if key in nodes[key[0]]] if only_recent else []

    def _is_unused(self, key: Key) -> bool:
        node = self._nodes[key[0]].get(key)
        return node is not None and node.checked < self.revision

    def _mark_skipped(self) -> Iterator[None]:
        """What a result in use needs is in use too."""
        work = 0
        while self._skipped:
            needs = self._skipped.pop().needs
            for need in needs:
                if need.checked != self.revision:
                    self._verify(need)
            if (work := work + len(needs)) > _STEP:
                work = 0
                yield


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


def learn(owner: Memo, function: Callable[..., Any], arguments: tuple[Any, ...], value: object) -> None:
    """Take the result of a `cached` function from a fork. Only a command's snapshot does."""
    owner.values[cast(Any, function).__wrapped__].setdefault(arguments, value)


def cached_by_file(function: F) -> F:
    """For `function(snapshot, path)` that looks at that file alone: a draft need not compute it again."""
    remembered = cached(function)
    return cast(F, wraps(function)(lambda owner, path: remembered(owner.oldest_with(path), path)))
