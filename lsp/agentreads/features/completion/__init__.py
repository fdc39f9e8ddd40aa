"""What may be typed at the cursor."""

from __future__ import annotations

from agentreads.analysis.per_file.readers import FileView
from agentreads.features.completion.bundled import bundled_files
from agentreads.features.completion.imports import import_paths
from agentreads.features.completion.offer import Offers
from agentreads.features.completion.rules import in_rule
from agentreads.features.completion.skills import keys_and_values, skeleton
from agentreads.features.completion.subagents import in_subagent
from agentreads.syntax.prose import is_prose


def complete(view: FileView, offset: int) -> Offers | None:
    if not is_prose(view.source.path) or view.source.is_partial:
        return None
    if found := in_rule(view, offset):
        return found
    if view.subagents and (found := in_subagent(view, offset)):
        return found
    if view.skills and (
        found := skeleton(view, offset) or keys_and_values(view, offset) or bundled_files(view, offset)
    ):
        return found
    if view.commands and (found := keys_and_values(view, offset)):
        return found
    return import_paths(view, offset)
