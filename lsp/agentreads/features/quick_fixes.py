"""The fixes on offer at a place."""

from __future__ import annotations

from agentreads.model.finding import Finding
from agentreads.text.spans import Span


def findings_at(findings: list[Finding], paths: tuple[str, ...], span: Span) -> list[Finding]:
    """Those that touch the span, or stand behind an import that does. The more severe come first."""

    def is_here(finding: Finding) -> bool:
        places = [(finding.path, finding.span), *((place.path, place.span) for place in finding.via)]
        return any(path in paths and span.touches(own) for path, own in places)

    return sorted(filter(is_here, findings), key=lambda finding: -finding.severity)
