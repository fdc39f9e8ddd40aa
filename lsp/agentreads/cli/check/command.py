"""From the arguments to a report and an exit code."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable

from agentreads.analysis.check import SettingsError, Target, check
from agentreads.cli.check.report import FIXES_NAMED, least_shown, rendered
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, overrides, reject_too_deep, working_folder
from agentreads.cli.progress import Progress
from agentreads.files.paths import is_inside
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path
from agentreads.model.finding import Severity


def run(fs: Snapshot, options: argparse.Namespace, take_in: Callable[[], None] | None) -> int:
    """`take_in` is called at each step of the walk."""
    _reject_conflicts(options)
    flags = overrides(options)._replace(ignores_baseline=options.no_baseline)
    if options.stdin_filename is None:
        options.paths = [_existing(path) for path in options.paths or ["."]]
    else:
        fs = _with_standard_input(options.stdin_filename)
        options.paths = [options.stdin_filename]
    targets = [_target(fs, path) for path in options.paths]
    try:
        if options.write_baseline:
            from agentreads.cli.check import baseline

            return baseline.write(fs, targets, flags)
        if options.fix or options.diff:
            from agentreads.cli.check import fix

            report = fix.run(fs, targets, flags, options)
        else:
            with Progress("Checking") as show_step:
                named, on_step = FIXES_NAMED.get(options.format), _both(take_in, show_step)
                report = check(fs, targets, flags, on_step, least_shown(options), fixes_named=named)
            sys.stdout.write(rendered(fs, report, options))
    except SettingsError as error:
        raise bad_settings(fs, error.errors) from None
    if report.stale and options.stdin_filename is None:
        from agentreads.cli.check import baseline

        baseline.tell_of_stale_entries(report)
    failing = Severity.WARNING if options.strict else Severity.ERROR
    return int(any(finding.severity >= failing for finding in report.findings))


def _both(first: Callable[[], None] | None, second: Callable[[], None] | None) -> Callable[[], None] | None:
    if first is None or second is None:
        return first or second

    def both() -> None:
        first()
        second()

    return both


def _reject_conflicts(options: argparse.Namespace) -> None:
    if options.unsafe_fixes and not (options.fix or options.diff):
        raise UsageError("--unsafe-fixes needs --fix or --diff")
    if options.write_baseline and (options.fix or options.diff or options.stdin_filename or options.format != "text"):
        raise UsageError("--write-baseline only writes the baseline: no --fix, --diff, --format or --stdin-filename")
    if options.diff and options.format != "text":
        raise UsageError(f"--diff prints only a diff, so it cannot go with --format {options.format}")
    if options.stdin_filename is not None and options.paths not in ([], ["-"]):
        raise UsageError("--stdin-filename checks standard input, so it takes no PATH")


def _existing(written: str) -> str:
    if not os.path.lexists(written):
        advice = ". To check standard input, name it with --stdin-filename" if written == "-" else ""
        raise UsageError(f"{written}: no such file or folder{advice}")
    return written


def _with_standard_input(written: str) -> Snapshot:
    from agentreads.files.draft import Draft

    if os.path.isdir(written) or not os.path.basename(written):
        raise UsageError(f"--stdin-filename {written}: this must name a file")
    return Draft({real_path(written): sys.stdin.buffer.read() if sys.stdin else b""})


def _target(fs: Snapshot, written: str) -> Target:
    reject_too_deep(written)
    path, cwd = fs.spellings.place(written), working_folder()
    return Target(path, cwd if not os.path.isabs(written) and is_inside(path, cwd) else None)
