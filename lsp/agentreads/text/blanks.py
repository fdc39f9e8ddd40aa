"""What counts as white space. The agents' languages differ from each other, and from Python."""

from agentreads.text.spans import BOM

_COMMON = "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
_COMMON += "\u2028\u2029\u202f\u205f\u3000"

RUST_SPACE = _COMMON + "\x85"
JS_SPACE = _COMMON + BOM


def is_blank(text: str) -> bool:
    """To its author, who does not see a BOM."""
    return not text.removeprefix(BOM).strip()


def collapse(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(text.split())
