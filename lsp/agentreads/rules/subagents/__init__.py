"""Rules about subagents."""

from agentreads.rules.subagents import invalid, tools

__all__ = ["invalid", "tools"]
