"""Findings for a person: the place, the message, and the line with the finding underlined."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator

from agentreads.analysis.check import Report
from agentreads.cli.check.report import shown
from agentreads.cli.closing import closing_line
from agentreads.cli.colour import Colour, Paint, painter
from agentreads.cli.options import location
from agentreads.cli.output import inert
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Finding, Severity
from agentreads.text.secrets import redact
from agentreads.text.wording import count, printable

_COLOURS = {
    Severity.ERROR: Colour.RED,
    Severity.WARNING: Colour.YELLOW,
    Severity.INFO: Colour.GREEN,
    Severity.HINT: Colour.DIM,
}
_WIDTH = 110
_MAX_RELATED = 5


def render(fs: Snapshot, report: Report, options: argparse.Namespace) -> str:
    paint = painter()
    findings = shown(report, options)
    lines = [inert(line) for finding in findings for line in _finding(fs, finding, paint)]
    lines.append(_summary(report, findings) + ("" if options.fix else _offer(findings)))
    lines.append(closing_line(fs, report.projects))
    return "\n".join(lines) + "\n"


def _finding(fs: Snapshot, finding: Finding, paint: Paint) -> Iterator[str]:
    place = paint(printable(location(fs, finding.path, finding.span.start)), Colour.BOLD)
    kind = paint(f"{finding.severity.label} {finding.code}", _COLOURS[finding.severity])
    yield f"{place}: {kind}: {printable(finding.message)}"
    # Where the finding is about a link, its target may be any file on the machine.
    if not fs.entry(finding.path).is_link and (source := fs.source(finding.path)):
        yield from _excerpt(source, finding, paint)
    for related in finding.related[:_MAX_RELATED]:
        yield paint(printable(f"    {location(fs, related.path, related.span.start)}: {related.message}"), Colour.DIM)
    if len(finding.related) > _MAX_RELATED:
        yield paint(f"    and {len(finding.related) - _MAX_RELATED:,} more", Colour.DIM)
    for fix in finding.fixes[:1]:
        yield f"    {'fix' if fix.is_safe else 'unsafe fix'}: {printable(fix.title)}"
    for title, reason in () if finding.fixes else finding.withheld[:1]:
        yield paint(printable(f'    no fix: with "{title}", {reason}'), Colour.DIM)
    yield ""


def _excerpt(source: Source, finding: Finding, paint: Paint) -> Iterator[str]:
    number = source.lines.line_of(finding.span.start)
    line = source.lines.line_span(number)
    if line.start == line.end or source.is_utf16:
        return
    text = redact(source.text) if source.is_partial else source.parsed(redact)
    at = min(max(finding.span.start, line.start), line.end)
    start = line.start if at - line.start < _WIDTH * 2 // 3 else at - _WIDTH // 3
    end = min(line.end, start + _WIDTH)
    marked_end = max(at, min(finding.span.end, end))
    before, marked, after = (_visible(text[a:b]) for a, b in ((start, at), (at, marked_end), (marked_end, end)))
    before = f"…{before}" if start > line.start else before
    after = f"{after}…" if end < line.end else after
    yield f"{paint(f'{number + 1:>5} |', Colour.DIM)} {before}{marked}{after}"
    carets = paint("^" * max(1, _columns(marked)), _COLOURS[finding.severity])
    yield f"{paint(' ' * len(f'{number + 1:>5}') + ' |', Colour.DIM)} {' ' * _columns(before)}{carets}"


def _visible(text: str) -> str:
    return printable(text.replace("\t", " "))


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    from agentreads.text.cells import width  # Most lines never need it.

    return width(text)


def _summary(report: Report, findings: list[Finding]) -> str:
    if not findings:
        return f"No findings in {count(len(report.read), 'file')}." if report.read else "No agent reads a file here."
    tally = Counter(finding.severity for finding in findings)
    parts = [
        f"{tally[level]:,} info" if level is Severity.INFO else count(tally[level], level.label)
        for level in sorted(tally, reverse=True)
    ]
    return f"{', '.join(parts)} in {count(len({finding.path for finding in findings}), 'file')}."


def _offer(findings: list[Finding]) -> str:
    fixable = sum(any(fix.is_safe for fix in finding.fixes[:1]) for finding in findings)
    return f" {fixable:,} fixable with --fix." if fixable else ""
