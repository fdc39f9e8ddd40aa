"""Rules about whole context files, and about the agents' own settings."""

from agentreads.rules.files import content, flaws, not_read, passed_over, scopes, size, strays

__all__ = ["content", "flaws", "not_read", "passed_over", "scopes", "size", "strays"]
