"""Which name a context file should have."""

from __future__ import annotations

from agentreads.model.agent import Agent

COMMON_NAME = "AGENTS.md"  # The one that is addressed to every agent.


def is_shared(name: str) -> bool:
    """Not one person's, and not meant to replace another."""
    return ".local." not in name and ".override." not in name


def with_article(name: str, *, starts_sentence: bool = False) -> str:
    article = "an" if name.startswith(tuple("AEIOU")) else "a"
    return f"{article.capitalize() if starts_sentence else article} {name}"


def own_name(agent: Agent) -> str:
    """What a new file for this agent is called."""
    return min(filter(is_shared, agent.context_names), key=lambda name: "/" in name, default=COMMON_NAME)
