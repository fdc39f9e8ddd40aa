"""Paths that the model is sent to. `places` asks the disk, `sense` reads the sentence, and `missing` judges."""

from agentreads.rules.paths import missing

__all__ = ["missing"]
