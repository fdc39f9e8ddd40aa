"""Arguments, exit codes, and the choice of a command."""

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

from agentreads import __version__
from agentreads.cli.errors import TROUBLE, UsageError, is_output_error, reason, require_working_folder, summary
from agentreads.cli.output import StandardOutput, complain


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None = None, **_: object) -> None:
        super().__init__(prog, description=description, allow_abbrev=False, formatter_class=_Formatter)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")


class _Formatter(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=28, width=100)  # Finding the width would import shutil on each run.

    def _get_help_string(self, action: argparse.Action) -> str:
        from agentreads.agents import BY_NAME  # Only for --help: --version starts without them.
        from agentreads.text.wording import listed

        return (action.help or "").replace("{agents}", listed(list(BY_NAME), "or"))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser("agentreads", "See what coding agents really read from AGENTS.md, CLAUDE.md, GEMINI.md, SKILL.md.")
    parser.add_argument("--version", action="version", version=f"agentreads {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary.capitalize() + ".")

    check = command("check", "report what will not reach the model")
    check.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: this folder)")
    _add_agent_options(check, "also read this home folder (default: judge the repository alone)")
    check.add_argument("--strict", action="store_true", help="exit with 1 on warnings too")
    check.add_argument("--hints", action="store_true", help="print hints too, and with --fix, fix them")
    check.add_argument("--format", choices=("text", "json", "sarif", "github"), default="text")
    check.add_argument("--fix", action="store_true", help="apply the safe fixes, and report what is left")
    check.add_argument("--unsafe-fixes", action="store_true", help="with --fix or --diff: every other fix too")
    check.add_argument("--diff", action="store_true", help="print the fixes as a diff, and write nothing")
    check.add_argument("--stdin-filename", metavar="PATH", help="check standard input as if it were this file")
    check.add_argument("--write-baseline", action="store_true", help="accept today's findings: they become hints")
    check.add_argument("--no-baseline", action="store_true", help="report the findings in the baseline too")

    show = command("show", "show what each agent reads when started in a folder")
    show.add_argument("folder", nargs="?", default=".", metavar="DIR", help="where it starts (default: this folder)")
    _add_agent_options(show, "the home folder (default: yours)")
    show.add_argument("--untrusted", action="store_true", help="as if the project were not trusted")
    show.add_argument("--touch", action="append", default=[], metavar="PATH", help="a file that it reads, from DIR")
    plugin_help = "load this folder as a Claude Code plugin; may be repeated"
    show.add_argument("--plugin", action="append", default=[], dest="plugins", metavar="DIR", help=plugin_help)
    show.add_argument("--run", metavar="CALL", help='print what calling a skill sends, as in "deploy prod v1"')
    show.add_argument("--format", choices=("text", "prompt", "json"), default="text")

    why = command("why", "say when a file reaches each agent, or why it never does")
    why.add_argument("path", metavar="PATH", help="an instruction file, or a source file that an agent opens")
    _add_agent_options(why, "the home folder (default: yours)")
    why.add_argument("--format", choices=("text", "json"), default="text")

    cost = command("cost", "rank what each agent's context is spent on")
    cost.add_argument("folder", nargs="?", default=".", metavar="DIR", help="where it starts (default: this folder)")
    _add_agent_options(cost, "the home folder (default: yours)")
    cost.add_argument("--format", choices=("text", "json"), default="text")

    diff = command("diff", "compare what each agent reads now with a git revision")
    diff.add_argument("revision", metavar="REV[..REV]", help="a commit, a branch or a tag; or two, to compare them")
    diff.add_argument("--fail-on", metavar="lost,cut", help="exit with 1 if an agent in use has such a change")
    _add_agent_options(diff, "also read this home folder (default: judge the repository alone)")
    diff.add_argument("--format", choices=("text", "markdown", "json"), default="text")

    explain = command("explain", "explain a rule, or list them all")
    explain.add_argument("code", nargs="?", metavar="CODE")

    serve = command("serve", "run the language server")
    serve.add_argument("--stdio", action="store_true", help="talk over standard input and output (the default)")
    return parser


def _add_agent_options(parser: argparse.ArgumentParser, home_help: str) -> None:
    agent_help = "{agents}; may be repeated"
    parser.add_argument("--agent", action="append", default=[], dest="agents", metavar="NAME", help=agent_help)
    parser.add_argument("--home", metavar="DIR", help=home_help)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        parser = _parser()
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
