"""Rules about whole context files, and about the agents' own settings."""

from agentreads.rules.files import content, flaws, hidden_text, not_read, passed_over, scopes, size, strays

__all__ = ["content", "flaws", "hidden_text", "not_read", "passed_over", "scopes", "size", "strays"]
