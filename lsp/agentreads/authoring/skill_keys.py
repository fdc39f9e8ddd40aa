"""The keys of a skill's frontmatter, however they are spelled."""

from __future__ import annotations

from functools import lru_cache

from agentreads.agents import AGENTS
from agentreads.model.skill import TOOLS_KEY

SPECIFIED_KEYS = ("name", "description", "license", "compatibility", "metadata", TOOLS_KEY)
KNOWN_KEYS = frozenset((*SPECIFIED_KEYS, *(key for agent in AGENTS if agent.skills for key in agent.skills.fields)))
YES = ("true", "yes", "on", "1", "y")


@lru_cache(maxsize=1024)
def meant_key(key: str) -> str | None:
    """Short keys are one letter from many real words (`mode`, `content`), so they get less leeway."""
    plain = _plain(key)
    for known in sorted(KNOWN_KEYS):
        other = _plain(known)
        leeway = 2 if len(other) > 10 else 1 if len(other) > 8 or known == "name" else 0
        is_scrambled = sorted(plain) == sorted(other) and plain[0] == other[0]
        if key not in KNOWN_KEYS and (is_scrambled or (plain[:1] == other[0] and _is_within(plain, other, leeway))):
            return known
    return None


def _plain(key: str) -> str:
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def _is_within(one: str, other: str, edits: int) -> bool:
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not one or not other or not edits:
        return max(len(one), len(other)) <= edits
    return any(_is_within(one[a:], other[b:], edits - 1) for a, b in ((1, 1), (1, 0), (0, 1)))
