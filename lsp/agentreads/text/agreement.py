"""Marks for a sentence whose agents are named only once findings have merged.

They are control characters. Users' text cannot hold one, since it enters a message through `excerpt`.
"""

WHO = "\x01"


def verb(for_one: str, for_several: str) -> str:
    return f"\x02{for_one}\x03{for_several}\x04"


S = verb("s", "")
DOES = verb("does", "do")
HAS = verb("has", "have")
