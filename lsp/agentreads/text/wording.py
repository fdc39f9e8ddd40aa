"""Numbers, lists and users' text as they appear in messages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from agentreads.text.secrets import SHORTEST_SECRET, redact

_LOOK_AHEAD = 200  # Enough of any secret to know it by.
_JOINERS = "\u200c\u200d\ufe0f"


def printable(text: str) -> str:
    """Control, bidirectional and other invisible characters written out, so that no terminal acts on them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)


def excerpt(text: str, limit: int = 80) -> str:
    """Users' text, short and safe enough for one line of a message. Secrets are masked before a cut can split one."""
    if len(text) >= SHORTEST_SECRET:
        text = redact(text[: limit + _LOOK_AHEAD])
    return printable(text if len(text) <= limit else text[: limit - 1] + "…")


def size(amount: int) -> str:
    if amount < 1024:
        return f"{amount} B"
    for name, scale in (("GiB", 1 << 30), ("MiB", 1 << 20)):
        if amount >= scale:
            return f"{amount / scale:.1f}".removesuffix(".0") + f" {name}"
    return f"{amount / 1024:.1f}".removesuffix(".0") + " KiB"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def nearest(word: str, options: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The option that the word is most likely a misspelling of."""
    from difflib import get_close_matches  # Slow to import, and clean files never need it.

    by_folded = {option.casefold(): option for option in sorted(options, reverse=True)}
    found = get_close_matches(word.casefold(), by_folded, 1, cutoff)
    return by_folded[found[0]] if found else None
