"""Findings as the workflow commands that GitHub Actions turns into annotations."""

from __future__ import annotations

import argparse

from agentreads.analysis.check import Report
from agentreads.cli.check.report import base_folder, positions, shown
from agentreads.files.paths import shorten
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Severity
from agentreads.text.wording import printable

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice", Severity.HINT: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_MAX_RELATED = 5


def render(fs: Snapshot, report: Report, options: argparse.Namespace) -> str:
    base = base_folder(fs, options)
    return "".join(_command(fs, finding, base) for finding in shown(report, options))


def _command(fs: Snapshot, finding: Finding, base: str) -> str:
    start, end = positions(fs, finding.path, finding.span)
    properties: dict[str, object] = {"file": shorten(finding.path, base), "line": start.line, "endLine": end.line}
    if start.line == end.line:  # GitHub takes columns only within one line.
        properties |= {"col": start.column, "endColumn": end.column}
    properties["title"] = f"agentreads ({finding.code})"
    # The job's log shows only the message, so it names the place too.
    places = [(finding.path, finding.span, finding.message), *finding.related[:_MAX_RELATED]]
    lines = [f"{shorten(path, base)}:{positions(fs, path, span)[0].line}: {text}" for path, span, text in places]
    message = "\n".join(map(printable, lines)).replace("##[", "##\\[").translate(_IN_MESSAGE)
    written = ",".join(f"{key}={printable(str(value).translate(_IN_PROPERTY))}" for key, value in properties.items())
    return f"::{_COMMANDS[finding.severity]} {written}::{message}\n"
