"""A plugin's description of a subagent may not open a tag in the prompt."""

from __future__ import annotations

import re

_EXAMPLE_TAG = r"<(/?)(example|commentary)>"
_COMPARISON = r"<(?==? ?\$?[0-9][^<>]*+(?!>))"


def without_tags(text: str) -> str:
    """Each `<` is escaped, but for those of examples that are closed again, and those before a number."""
    kept = {found.start() for found in re.finditer(_COMPARISON, text)}
    opened: list[re.Match[str]] = []
    for tag in re.finditer(_EXAMPLE_TAG, text):
        if not tag[1]:
            opened.append(tag)
        elif opened and opened[-1][2] == tag[2]:
            kept |= {opened.pop().start(), tag.start()}
    return re.sub("[<\uff1c]", lambda found: "<" if found.start() in kept else "&lt;", text)
