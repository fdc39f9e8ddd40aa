"""The rules. Each has its code, severity, manual, checks and fixes in one place, and none asks which agent it is."""

from agentreads.rules import files, imports, paths, plugins, skills, subagents, suppressions
from agentreads.rules.rule import RULES

__all__ = ["RULES", "files", "imports", "paths", "plugins", "skills", "subagents", "suppressions"]
