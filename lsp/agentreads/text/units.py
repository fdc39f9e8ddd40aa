"""The units in which agents and editors measure text."""

from __future__ import annotations

from agentreads.records import Enum


class Unit(Enum):
    """The values are the names that LSP gives to position encodings."""

    BYTES = "utf-8"
    UTF16 = "utf-16"
    CODE_POINTS = "utf-32"


def measure(text: str, unit: Unit) -> int:
    if unit is Unit.CODE_POINTS or text.isascii():
        return len(text)
    if unit is Unit.BYTES:
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fitting(text: str, amount: int, unit: Unit) -> int:
    """How many whole code points from the start of the text fit in `amount` units."""
    text = text[:amount]
    if measure(text, unit) <= amount:
        return len(text)
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if (width := measure(text[low:middle], unit)) <= amount:
            low, amount = middle, amount - width
        else:
            high = middle - 1
    return low


def cut(text: str, amount: int, unit: Unit) -> str:
    """The first `amount` units. A character that is split becomes U+FFFD."""
    kept = text[: fitting(text, amount, unit)]
    split = len(kept) < len(text) and measure(kept, unit) < amount
    return kept + "\ufffd" if split else kept


def estimate_tokens(text: str) -> int:
    """Four ASCII characters make a token, and any other character is one."""
    ascii_count = len(text) if text.isascii() else len(text.encode("ascii", "ignore"))
    return -(-ascii_count // 4) + len(text) - ascii_count
