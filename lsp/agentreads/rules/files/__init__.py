"""Rules about whole context files, and about the agents' own settings."""

from agentreads.rules.files import (
    content,
    drift,
    hidden_text,
    issues,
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
    "hidden_text",
    "issues",
    "not_read",
    "passed_over",
    "scopes",
    "size",
    "strays",
    "unseen_skills",
]
