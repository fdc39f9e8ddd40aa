"""Rules that wait for a glob, folded into runs, so that a launch below them does no work for each."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from agentreads.files.paths import chain, parent
from agentreads.model.activation import Trigger
from agentreads.model.load import ContextFile, FileOutcome, Folded, RuleRun


def fold(files: Iterable[ContextFile]) -> Folded:
    """Call it where launches share the result."""
    kept: list[ContextFile] = []
    runs = {}
    for are_waiting, group in groupby(files, _waits):
        own = tuple(group)
        if are_waiting and len(own) > 1:
            kept.append(own[0])
            runs[own[0]] = _run(own)
        else:
            kept += own
    return Folded(tuple(kept), runs)


def _waits(file: ContextFile) -> bool:
    return file.outcome is FileOutcome.ON_DEMAND and file.activation.trigger is Trigger.GLOBS and not file.blocks


def _run(rules: tuple[ContextFile, ...]) -> RuleRun:
    holders = {parent(path) for rule in rules for path in (rule.path, rule.real)}
    bases = {base for rule in rules if rule.activation.scope for base in rule.activation.scope.bases}
    imported = {each.source.path for rule in rules if rule.document for each, _ in rule.document.tree()}
    folders = bases.union(*(chain(None, holder) for holder in holders))
    return RuleRun(rules, frozenset(folders), frozenset(imported.union(rule.real for rule in rules)))
