"""The keys of a subagent's frontmatter, however they are spelled."""

from __future__ import annotations

import re

from agentreads.authoring import skill_keys

TOOLS, DENIED = "tools", "disallowedTools"

_SPELLINGS = {
    **dict.fromkeys(("tools", "tool", "allowedtools", "allowtools", "allowedtool"), TOOLS),
    **dict.fromkeys(("disallowedtools", "disallowedtool", "disallowtools", "deniedtools", "denytools"), DENIED),
}


def meant_key(key: str) -> str:
    """The key itself, unless it is a near miss of one that decides whether a subagent loads, or with which tools."""
    if known := _SPELLINGS.get(re.sub("[-_ ]", "", key.lower())):
        return known
    near = skill_keys.meant_key(key[:40])
    return near if near in ("name", "description") else key
