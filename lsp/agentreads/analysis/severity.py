"""How loud a finding is: someone who uses one agent is not nagged about the others."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from agentreads.model.finding import Severity
from agentreads.rules.running import Note

_LOWERED = {Severity.ERROR: Severity.WARNING, Severity.WARNING: Severity.HINT, Severity.INFO: Severity.HINT}


def own_severity(note: Note, is_in_use: bool, chosen: Severity | None) -> Severity:
    """For one agent, before any lowering. `chosen` is from the settings; it leaves a rule's lesser hints alone."""
    rule, problem, _ = note
    severity = (is_in_use and problem.severity_in_use) or problem.severity or rule.severity
    return chosen if chosen and (severity > Severity.HINT or rule.severity is Severity.HINT) else severity


def merged_severity(
    own: Mapping[str, Severity], in_use: Collection[str], readers: Collection[str], floor: Severity | None
) -> Severity | None:
    """An agent that is not in use counts for less if one in use reads the file. None: the finding goes."""
    if not any(name in in_use for name in (*readers, *own)):
        return max(own.values())
    levels = [level if name in in_use else _lowered(level, floor) for name, level in own.items()]
    return max(filter(None, levels), default=None)


def _lowered(severity: Severity, floor: Severity | None) -> Severity | None:
    lowered = _LOWERED.get(severity)
    return min(severity, floor) if floor and (lowered is None or lowered < floor) else lowered
