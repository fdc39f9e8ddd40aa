"""The commands, and the arguments of each."""

from __future__ import annotations

import argparse
from typing import NoReturn

from agentreads import __version__
from agentreads.cli.errors import UsageError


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


def parser_for(first_word: str) -> argparse.ArgumentParser:
    """If the word names a command, the others are left out: building them all is a fiftieth of a small check."""
    parser = _Parser("agentreads", "See what coding agents really read from AGENTS.md, CLAUDE.md, GEMINI.md, SKILL.md.")
    parser.add_argument("--version", action="version", version=f"agentreads {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        summary, add_arguments = _COMMANDS[name]
        add_arguments(commands.add_parser(name, help=summary, description=summary.capitalize() + "."))
    return parser


def _check(check: argparse.ArgumentParser) -> None:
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


def _show(show: argparse.ArgumentParser) -> None:
    show.add_argument("folder", nargs="?", default=".", metavar="DIR", help="where it starts (default: this folder)")
    _add_agent_options(show, "the home folder (default: yours)")
    show.add_argument("--untrusted", action="store_true", help="as if the project were not trusted")
    show.add_argument("--touch", action="append", default=[], metavar="PATH", help="a file that it reads, from DIR")
    plugin_help = "load this folder as a Claude Code plugin; may be repeated"
    show.add_argument("--plugin", action="append", default=[], dest="plugins", metavar="DIR", help=plugin_help)
    show.add_argument("--run", metavar="CALL", help='print what calling a skill sends, as in "deploy prod v1"')
    show.add_argument("--format", choices=("text", "prompt", "json"), default="text")


def _why(why: argparse.ArgumentParser) -> None:
    why.add_argument("path", metavar="PATH", help="an instruction file, or a source file that an agent opens")
    _add_agent_options(why, "the home folder (default: yours)")
    why.add_argument("--format", choices=("text", "json"), default="text")


def _cost(cost: argparse.ArgumentParser) -> None:
    cost.add_argument("folder", nargs="?", default=".", metavar="DIR", help="where it starts (default: this folder)")
    _add_agent_options(cost, "the home folder (default: yours)")
    cost.add_argument("--format", choices=("text", "json"), default="text")


def _diff(diff: argparse.ArgumentParser) -> None:
    diff.add_argument("revision", metavar="REV[..REV]", help="a commit, a branch or a tag; or two, to compare them")
    diff.add_argument("--fail-on", metavar="lost,cut", help="exit with 1 if an agent in use has such a change")
    _add_agent_options(diff, "also read this home folder (default: judge the repository alone)")
    diff.add_argument("--format", choices=("text", "markdown", "json"), default="text")


def _explain(explain: argparse.ArgumentParser) -> None:
    explain.add_argument("code", nargs="?", metavar="CODE")


def _serve(serve: argparse.ArgumentParser) -> None:
    serve.add_argument("--stdio", action="store_true", help="talk over standard input and output (the default)")


def _add_agent_options(parser: argparse.ArgumentParser, home_help: str) -> None:
    agent_help = "{agents}; may be repeated"
    parser.add_argument("--agent", action="append", default=[], dest="agents", metavar="NAME", help=agent_help)
    parser.add_argument("--home", metavar="DIR", help=home_help)


_COMMANDS = {
    "check": ("report what will not reach the model", _check),
    "show": ("show what each agent reads when started in a folder", _show),
    "why": ("say when a file reaches each agent, or why it never does", _why),
    "cost": ("rank what each agent's context is spent on", _cost),
    "diff": ("compare what each agent reads now with a git revision", _diff),
    "explain": ("explain a rule, or list them all", _explain),
    "serve": ("run the language server", _serve),
}
