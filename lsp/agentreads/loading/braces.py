"""Alternatives in a glob, and lists of globs."""

from __future__ import annotations

import re

_MAX_EXPANSIONS = 1000


def expand_braces(pattern: str) -> list[str]:
    done = []
    pending = [pattern]
    for _ in range(_MAX_EXPANSIONS):
        if not pending:
            break
        text = pending.pop()
        if group := re.search(r"\{([^{}]+)\}", text):
            options = reversed(group[1].split(","))
            pending += [text[: group.start()] + option.strip() + text[group.end() :] for option in options]
        else:
            done.append(text)
    return list(dict.fromkeys(done))


def without_list_brackets(text: str) -> str:
    """Either may be missing. A set of characters, as in `[ab]/**`, keeps its own."""
    if re.match(r"\[(?![\w.!^-]+\][^,])", text):
        text = text[1:]
    return text[:-1] if text.endswith("]") and text.count("]") > text.count("[") else text


def split_at_commas(text: str) -> list[str]:
    """Commas inside braces do not count."""
    parts = []
    depth = start = 0
    for found in re.finditer("[{},]", text):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[0] == "," and depth == 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]
