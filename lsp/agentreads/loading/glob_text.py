"""What the text of a glob says in any dialect: the path that it starts with, and a path that it would match."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.text.spans import Span

_MAX_EXAMPLES = 50


def named_span(glob: str) -> Span:
    """The leading names that hold no wildcard, less any `!`, `/` or `./` before them."""
    start = len(glob) - len(re.sub(r"^!?(?:\.?/)?", "", glob))
    plain = re.split(r"[*?\[{\\]|[@+!]\(", glob[start:], maxsplit=1)[0]
    whole = plain if start + len(plain) == len(glob) else plain.rpartition("/")[0]
    return Span(start, start + len(whole.rstrip("/")))


def with_path(glob: str, path: str) -> str:
    """With another path in place of the one that it starts with."""
    start, end = named_span(glob)
    return glob[:start] + path + glob[end:]


def is_plain(path: str) -> bool:
    """Whether it means itself in every dialect, and in YAML and JSON, with quotes or without."""
    return bool(re.fullmatch(r"[\w.](?:[\w./@+ -]*[\w./+-])?", path)) and ".." not in path.split("/")


def examples(glob: str) -> Iterator[str]:
    """Relative paths of the kind that it is written for."""
    pending = [glob[named_span(glob).start :]]
    for _ in range(_MAX_EXAMPLES):
        if not pending:
            return
        text = pending.pop()
        if group := re.search(r"\{([^{}]*)\}", text):
            pending += [text[: group.start()] + option.strip() + text[group.end() :] for option in group[1].split(",")]
            continue
        text = re.sub(r"\[[!^]?(.)[^\]]*\]", r"\1", text.replace("**/", "")).replace("\\", "")
        yield re.sub(r"\*+|\?|(?<=/)$", "x", text)
