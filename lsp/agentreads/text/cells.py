"""Text in a terminal's columns."""

from __future__ import annotations

from unicodedata import category, east_asian_width


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if category(c) in ("Mn", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def padding(text: str, cells: int) -> str:
    return " " * (cells - width(text))


def shortened(text: str, cells: int) -> str:
    if width(text) <= cells:
        return text
    text = text[:cells]
    while width(text) >= cells:
        text = text[:-1]
    return text + "…"
