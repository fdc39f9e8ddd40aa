"""What the editor shows in a file: its findings, and two things that only an editor has use for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from agentreads.files.paths import parent, relative
from agentreads.model.finding import Finding, Place, Severity
from agentreads.text.spans import Span
from agentreads.text.wording import excerpt, listed

SETTINGS_CODE = "settings-invalid"


class Diagnostic(NamedTuple):
    span: Span
    code: str
    severity: Severity
    message: str
    related: tuple[Place, ...] = ()
    is_lost_text: bool = False


def own_diagnostics(findings: Iterable[Finding], errors: Iterable[Place] = ()) -> dict[str, list[Diagnostic]]:
    diagnostics: dict[str, list[Diagnostic]] = {}
    for finding in findings:
        diagnostic = Diagnostic(finding.span, finding.code, finding.severity, finding.message, finding.related)
        diagnostics.setdefault(finding.path, []).append(diagnostic)
    for path, span, message in errors:
        diagnostic = Diagnostic(span, SETTINGS_CODE, Severity.ERROR, message)
        diagnostics.setdefault(path, []).append(diagnostic)
    return diagnostics


def editor_diagnostics(findings: list[Finding], path: str) -> list[Diagnostic]:
    """For an open file: findings in what it imports, on the import that leads there, and its lost text."""
    return [*_mirrored(findings, path), *_lost_text(findings, path)]


def _mirrored(findings: list[Finding], path: str) -> Iterable[Diagnostic]:
    behind: dict[tuple[Span, str], list[Finding]] = {}
    for finding in findings:
        for place in finding.via if finding.severity > Severity.HINT and finding.path != path else ():
            if place.path == path:
                behind.setdefault((place.span, finding.code), []).append(finding)
    for (span, code), found in behind.items():
        worst = max(found, key=lambda finding: finding.severity)
        more = f" ({len(found) - 1} more like it behind this import.)" if len(found) > 1 else ""
        message = f"In {excerpt(relative(worst.path, parent(path)), 160)}: {worst.message}{more}"
        yield Diagnostic(
            span, code, worst.severity, message, tuple(Place(f.path, f.span, f.message) for f in found[:10])
        )


def _lost_text(findings: list[Finding], path: str) -> Iterable[Diagnostic]:
    """One stretch, from the earliest cut."""
    lost = [(place, finding.code) for finding in findings for place in finding.lost if place.path == path]
    lost = sorted((place, code) for place, code in lost if place.span.end > place.span.start)
    for first, code in lost[:1]:
        titles = list(dict.fromkeys(place.message for place, _ in lost if place.span == first.span))
        yield Diagnostic(
            first.span, code, Severity.HINT, f"This text never reaches {listed(titles)}.", is_lost_text=True
        )
