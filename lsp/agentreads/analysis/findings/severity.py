"""How loud a finding is: someone who uses one agent is not nagged about the others."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from agentreads.analysis.launches.running import Violation
from agentreads.analysis.projects.audience import Audience, Use
from agentreads.model.finding import Severity


def own_severity(violation: Violation, is_in_use: bool, chosen: Severity | None) -> Severity:
    """For one agent, before any lowering. `chosen` is from the settings; it leaves a rule's lesser hints alone."""
    rule, problem, _ = violation
    severity = (is_in_use and problem.severity_in_use) or problem.severity or rule.severity
    return chosen if chosen and (severity > Severity.HINT or rule.severity is Severity.HINT) else severity


def merged_severity(
    own: Mapping[str, Severity], audience: Audience, readers: Collection[str], is_for_everyone: bool
) -> Severity | None:
    """None: the finding goes, being a hint about a file that an agent in use reads without that problem."""
    loudest = max(own.values())
    if not audience.in_use:
        return loudest
    if loudest is Severity.HINT:
        return loudest if audience.in_use.keys().isdisjoint(readers) or audience.in_use.keys() & own else None
    floor = min(loudest, Severity.WARNING) if is_for_everyone else Severity.HINT
    return max(floor, *(_lowered(severity, audience.use_of(name)) for name, severity in own.items()))


def _lowered(severity: Severity, use: Use) -> Severity:
    if use is Use.IN_USE:
        return severity
    return Severity.WARNING if use is Use.LIKELY and severity is Severity.ERROR else Severity.HINT
