"""Rules about whole context files, and about the agents' own settings."""

from agentreads.rules.files import content, flaws, passed_over, scopes, size, strays

__all__ = ["content", "flaws", "passed_over", "scopes", "size", "strays"]
