"""Rules about `@path` tokens. `verdicts` decides which one a token gets, and the others word it."""

from agentreads.rules.imports import graph, hidden, ignored, refused, unresolved

__all__ = ["graph", "hidden", "ignored", "refused", "unresolved"]
