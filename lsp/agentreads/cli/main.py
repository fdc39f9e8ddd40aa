"""Running a command: its streams, its errors and its exit code."""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from agentreads.cli.arguments import parser_for
from agentreads.cli.errors import TROUBLE, UsageError, is_output_error, reason, require_working_folder, summary
from agentreads.cli.output import StandardOutput, complain


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        arguments = sys.argv[1:] if arguments is None else arguments
        parser = parser_for(arguments[0] if arguments else "")
        options, rest = parser.parse_known_args(arguments)
        if unknown := [word for word in rest if word.startswith("-") or "paths" not in options]:
            parser.error(f"unrecognized arguments: {' '.join(unknown)}")
        if rest:
            options.paths += rest  # argparse takes only the first run of them.
        if options.command is None:
            parser.error("name a command: check, show, why, cost, diff, explain or serve")
        return _command(options) if options.command == "serve" else _guarded(options)
    except UsageError as error:
        for line in error.args:
            complain(line)
        return TROUBLE


def _command(options: argparse.Namespace) -> int:
    status: int = import_module(f"agentreads.cli.{options.command}").run(options)
    return status


def _guarded(options: argparse.Namespace) -> int:
    """A result that an error of ours has left incomplete must not pass for a clean one."""
    from agentreads.analysis.internal_errors import collected, collecting, report_internal_error

    if options.command != "explain":
        require_working_folder()
    with collecting():
        try:
            status = _command(options)
        except Exception as error:
            if isinstance(error, UsageError) or is_output_error(error):
                raise
            require_working_folder()
            report_internal_error(f"the command {options.command}", error)
        if errors := collected():
            sys.stdout.flush()  # So that the line comes last.
            complain(summary(errors))
            return TROUBLE
    return status


def run() -> NoReturn:
    gc.disable()  # A command keeps nearly all that it allocates until it ends. The server turns collection back on.
    sys.stderr = sys.stderr or io.StringIO()  # Python gives None for a descriptor that is closed.
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status = _printed()
    except BrokenPipeError:
        status = 1
    except OSError as error:
        complain(f"cannot write the output: {reason(error)}")
        status = TROUBLE
    except KeyboardInterrupt:
        status = 130
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)  # Freeing a large repository's records one by one would take a tenth of the run.


def _printed() -> int:
    if not sys.stdout:
        raise OSError("it is closed")
    # With a buffer even under PYTHONUNBUFFERED, where a write that falls short would go unnoticed.
    sys.stdout = io.TextIOWrapper(
        io.BufferedWriter(StandardOutput(sys.stdout.fileno(), "wb", closefd=False)),
        encoding="utf-8",
        errors="backslashreplace",
        newline="\n",
    )
    try:
        status = main()
    except SystemExit as stop:  # After --help and --version.
        status = int(stop.code or 0)
    if not sys.stdout.closed:  # The server closes it on `exit`.
        sys.stdout.flush()
    return status
