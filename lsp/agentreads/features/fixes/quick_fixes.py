"""The fixes on offer at a place."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.analysis.workspace import Workspace
from agentreads.model.finding import Finding, Fix, Severity, Withheld
from agentreads.text.spans import Span


class QuickFixes(NamedTuple):
    fixes: list[tuple[Finding, Fix]]
    withheld: list[Withheld]


def quick_fixes(workspace: Workspace, path: str, span: Span, *, can_create: bool) -> QuickFixes:
    """Every real fix, and then the comments that suppress the findings in this file.

    Refactors are costly to judge, so they are left out for an editor that cannot create their files.
    """
    fs = workspace.fs
    paths = (path, fs.identity(path))
    findings = _findings_at(workspace.findings_in(path), paths, span)
    if not findings:
        return QuickFixes([], [])
    from agentreads.analysis.check import with_proven_fixes
    from agentreads.features.fixes.suppressing import suppressing

    project = workspace.project_of(path)
    findings = with_proven_fixes(fs, project, findings, Severity.HINT)
    fixes = []
    for finding in findings:
        refactors = _refactors_for(workspace, finding) if can_create else []
        fixes += [(finding, fix) for fix in (*finding.fixes, *refactors)]
    own = (finding for finding in findings if finding.path in paths)
    fixes += [(finding, fix) for finding in own if (fix := suppressing(fs, project, finding))]
    return QuickFixes(fixes, [each for finding in findings for each in finding.withheld])


def _refactors_for(workspace: Workspace, finding: Finding) -> list[Fix]:
    """Those that a finding's message advises."""
    view = workspace.view(finding.path) if finding.code == "file-truncated" else None
    if view is None:
        return []
    from agentreads.features.refactors import moves_that_shorten

    return moves_that_shorten(workspace, view)


def _findings_at(findings: list[Finding], paths: tuple[str, ...], span: Span) -> list[Finding]:
    """Those that touch the span, or stand behind an import that does. The more severe come first."""

    def is_here(finding: Finding) -> bool:
        places = [(finding.path, finding.span), *((place.path, place.span) for place in finding.via)]
        return any(path in paths and span.touches(own) for path, own in places)

    return sorted(filter(is_here, findings), key=lambda finding: -finding.severity)
