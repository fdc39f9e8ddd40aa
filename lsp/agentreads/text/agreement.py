"""Marks for a sentence whose agents are named only once findings have merged.

They are control characters. Users' text cannot hold one, since it enters a message through `excerpt`.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import zip_longest

from agentreads.text.wording import listed

WHO = "\x01"


def verb(for_one: str, for_several: str) -> str:
    return f"\x02{for_one}\x03{for_several}\x04"


S = verb("s", "")
DOES = verb("does", "do")
HAS = verb("has", "have")


@lru_cache(maxsize=512)  # A keystroke changes few of a file's messages.
def compose(versions: tuple[tuple[str, tuple[str, ...]], ...], *, names_agents: bool = True) -> str:
    """One message from each agent's title and sentences. Agents that share a sentence share its subject."""
    parts = []
    for alternatives in zip_longest(*(sentences for _, sentences in versions), fillvalue=""):
        titles: dict[str, list[str]] = {}
        for (title, _), sentence in zip(versions, alternatives, strict=True):
            titles.setdefault(sentence, []).append(title)
        parts += [_said_of(each, tuple(names) if names_agents else ()) for each, names in titles.items() if each]
    return " ".join(dict.fromkeys(parts))


@lru_cache(maxsize=256)
def _said_of(sentence: str, titles: tuple[str, ...]) -> str:
    form = 1 if len(titles) == 1 else 2
    agreed = re.sub("\x02(.*?)\x03(.*?)\x04", lambda forms: forms[form], sentence) if "\x02" in sentence else sentence
    if not titles and agreed.startswith(WHO):
        agreed = agreed.replace(WHO, "Some agents", 1)
    return agreed.replace(WHO, listed(titles) if titles else "some agents")
