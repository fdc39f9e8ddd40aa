"""`agentreads check`: report what will not reach the model."""

from __future__ import annotations

import argparse
import os
import sys
from importlib import import_module

from agentreads.analysis.check import SettingsError, Target, check
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, overrides
from agentreads.files.paths import is_inside
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Severity


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    fs = Snapshot()
    targets = [_target(fs, path) for path in options.paths or ["."]]
    try:
        report = check(fs, targets, flags)
    except SettingsError as error:
        raise bad_settings(fs, error.mistakes) from None
    sys.stdout.write(import_module(f"agentreads.cli.check.as_{options.format}").render(fs, report, options))
    failing = Severity.WARNING if options.strict else Severity.ERROR
    return int(any(finding.severity >= failing for finding in report.findings))


def _target(fs: Snapshot, written: str) -> Target:
    if not os.path.lexists(written):
        raise UsageError(f"{written}: no such file or folder")
    path, cwd = fs.place(os.path.abspath(written)), os.getcwd()
    return Target(path, cwd if not os.path.isabs(written) and is_inside(path, cwd) else None)
