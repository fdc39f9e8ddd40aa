"""Rules about whole context files, and about the agents' own settings."""

from agentreads.rules.files import (
    content,
    drift,
    flaws,
    hidden_text,
    not_read,
    passed_over,
    scopes,
    size,
    strays,
    unseen_skills,
)

__all__ = [
    "content",
    "drift",
    "flaws",
    "hidden_text",
    "not_read",
    "passed_over",
    "scopes",
    "size",
    "strays",
    "unseen_skills",
]
