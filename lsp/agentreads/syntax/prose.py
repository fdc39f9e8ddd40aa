"""Telling prose from code by a file's name. An import may name either, and only prose is ours to edit."""

from __future__ import annotations

from agentreads.files.paths import name_of

_PROSE_ENDINGS = (".md", ".mdc", ".mdx", ".markdown", ".txt", "rules", "readme")  # As in `.cursorrules`.


def is_prose(path: str) -> bool:
    name = name_of(path).lower()
    return name.endswith(_PROSE_ENDINGS) and not name.endswith((".rules", "cmakelists.txt", "requirements.txt"))
