"""What the formats share. Each is a module `as_<name>` with a function `render`."""

from __future__ import annotations

import argparse
import os
from importlib import import_module

from agentreads.analysis.check import Report
from agentreads.analysis.projects.project import project_root
from agentreads.cli.options import working_folder
from agentreads.files.paths import is_inside, parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Severity
from agentreads.text.lines import Position
from agentreads.text.spans import Span

FIXES_NAMED = {"text": 1, "github": 0}  # Of each finding. The other formats name all.


def rendered(fs: Snapshot, report: Report, options: argparse.Namespace) -> str:
    text: str = import_module(f"agentreads.cli.check.as_{options.format}").render(fs, report, options)
    return text


def least_shown(options: argparse.Namespace) -> Severity:
    return Severity.HINT if options.hints or options.format == "json" else Severity.INFO


def shown(report: Report, options: argparse.Namespace) -> list[Finding]:
    return [finding for finding in report.findings if finding.severity >= least_shown(options)]


def positions(fs: Snapshot, path: str, span: Span) -> tuple[Position, Position]:
    """Lines and columns start at 1, and count code points."""
    source = fs.source(path)
    start, end = (source.lines.position(offset) if source else (0, 0) for offset in span)
    return Position(start[0] + 1, start[1] + 1), Position(end[0] + 1, end[1] + 1)


def base_folder(fs: Snapshot, options: argparse.Namespace) -> str:
    """Where the paths start that git and code hosts read: this repository's root, or that of the paths asked about."""
    here = project_root(fs, working_folder())
    paths = [fs.identity(fs.spellings.place(path)) for path in options.paths]
    if all(is_inside(path, here) for path in paths):
        return here
    try:
        return project_root(fs, os.path.commonpath([p if fs.entry(p).is_folder else parent(p) for p in paths]))
    except ValueError:  # Several drives.
        return here
