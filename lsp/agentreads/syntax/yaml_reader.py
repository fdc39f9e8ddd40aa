"""YAML, within limits that keep a hostile file cheap."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Any

from agentreads.syntax.yaml_nodes import PLAIN, Items, Node, Pairs, Scalar, YamlError
from agentreads.syntax.yaml_simple import read_simple

MAX_SIZE = 256 << 10
MAX_DEPTH = 64
MAX_NODES = 10_000

# PyYAML rejects tabs that YAML allows, and follows YAML 1.1 in ending lines at three more characters.
_STAND_INS = {"\t": "\ue009", "\x85": "\ue085", "\u2028": "\ue028", "\u2029": "\ue029"}
_HIDE = str.maketrans(_STAND_INS)
_RESTORE = str.maketrans({stand_in: character for character, stand_in in _STAND_INS.items()})
_SEPARATING_TABS = r"(?m)^( *+(?:[\w.-]++:|-))([ \t]++)|(?<![ \t])[ \t]++(?=#|\r?$)"


def read_yaml(text: str) -> Node | YamlError:
    """An empty document is a null scalar."""
    if len(text) > MAX_SIZE:
        return YamlError(0, f"it is longer than {MAX_SIZE >> 10} KiB", is_limit=True)
    return _read_remembered(text) if len(text) < 4096 else _read(text)


def _read(text: str) -> Node | YamlError:
    if not text:
        return Scalar("", PLAIN)
    simple = read_simple(text) if len(text) < MAX_NODES else None
    return simple or read_with_library(text)


# Each agent cuts the frontmatter out by its own rules, and nearly always gets the same text. One agent reads a whole
# folder of skills before the next starts, so a cache that is smaller than the folder would never hit.
_read_remembered = lru_cache(maxsize=4096)(_read)


class _RejectedError(Exception):
    def __init__(self, error: YamlError) -> None:
        self.error = error


def _too_deep(offset: int) -> _RejectedError:
    return _RejectedError(YamlError(offset, f"it nests over {MAX_DEPTH} levels deep", True))


@cache
def _loader() -> Any:
    from yaml import SafeLoader

    class Shallow(SafeLoader):
        """The scanner runs far ahead of the events, in time that grows with the square of the open brackets."""

        def fetch_flow_collection_start(self, token_class: Any) -> None:
            if self.flow_level > MAX_DEPTH:
                raise _too_deep(self.index)
            super().fetch_flow_collection_start(token_class)

    return Shallow


def read_with_library(text: str) -> Node | YamlError:
    import yaml  # Slow to import. The C loader is not used: it is not everywhere, and it disagrees.

    if "\t" in text:
        text = re.sub(_SEPARATING_TABS, lambda blanks: blanks[0].replace("\t", " "), text)
        if indenting := re.search(r"(?m)^\t", text):
            return YamlError(indenting.start(), "a tab cannot indent a line")
    try:
        return _Composer().compose(yaml.parse(text.translate(_HIDE), _loader()))
    except _RejectedError as rejected:
        return rejected.error
    except yaml.MarkedYAMLError as error:
        at_end = error.problem_mark is None or error.problem_mark.index >= len(text.rstrip())
        unfinished = at_end or "simple key" in (error.context or "") or "quoted scalar" in (error.context or "")
        mark = (unfinished and error.context_mark) or error.problem_mark
        return YamlError(mark.index if mark else 0, error.problem or "it is malformed")
    except yaml.reader.ReaderError as error:
        return YamlError(error.position, "control characters are not allowed")
    except (OverflowError, ValueError):
        return YamlError(max(0, text.find("\\U")), "an escape names no character")


class _Open:
    """A list or mapping whose end has not come yet."""

    def __init__(self, anchor: str | None, nodes_before: int) -> None:
        self.anchor = anchor
        self.nodes_before = nodes_before
        self.children: list[Node] = []


class _Composer:
    """Builds nodes from PyYAML's events with no recursion, and counts aliases at their full size."""

    def __init__(self) -> None:
        self.open = [_Open(None, 0)]
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.nodes = 0

    def compose(self, events: Any) -> Node:
        for event in events:
            self._take(type(event).__name__, event)
            if len(self.open) > MAX_DEPTH + 1:
                raise _too_deep(event.start_mark.index)
            if self.nodes > MAX_NODES:
                problem = f"it has over {MAX_NODES:,} nodes, with aliases counted"
                raise _RejectedError(YamlError(event.start_mark.index, problem, True))
        return self.open[0].children[0] if self.open[0].children else Scalar("", PLAIN)

    def _take(self, kind: str, event: Any) -> None:
        if kind == "ScalarEvent":
            text = event.value.translate(_RESTORE).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self.nodes += 1
            self._add(Scalar(text, event.style or PLAIN), event.anchor, 1)
        elif kind == "AliasEvent":
            if event.anchor not in self.anchors:
                raise _RejectedError(YamlError(event.start_mark.index, "a value that starts with * is an alias"))
            node, size = self.anchors[event.anchor]
            self.nodes += size
            self._add(node, None, size)
        elif kind in ("SequenceStartEvent", "MappingStartEvent"):
            self.open.append(_Open(event.anchor, self.nodes))
            self.nodes += 1
        elif kind in ("SequenceEndEvent", "MappingEndEvent"):
            done = self.open.pop()
            node = Items(tuple(done.children)) if kind == "SequenceEndEvent" else _pairs(done.children)
            self._add(node, done.anchor, self.nodes - done.nodes_before)
        elif kind == "DocumentStartEvent" and self.open[0].children:
            raise _RejectedError(YamlError(event.start_mark.index, "a second document starts here"))

    def _add(self, node: Node, anchor: str | None, size: int) -> None:
        self.open[-1].children.append(node)
        if anchor:
            self.anchors[anchor] = (node, size)


def _pairs(children: list[Node]) -> Pairs:
    keys = (key.text if isinstance(key, Scalar) else "" for key in children[::2])
    return Pairs(tuple(zip(keys, children[1::2], strict=True)))
