"""`--fix` and `--diff`."""

from __future__ import annotations

import argparse
import sys

from agentreads.analysis.check import Report, Target, check
from agentreads.analysis.fix_rounds import READ_ONLY, Applied, Fixed, FixOptions, fix
from agentreads.analysis.internal_errors import collected
from agentreads.cli.check.patch import patch
from agentreads.cli.check.report import base_folder, least_shown, rendered
from agentreads.cli.check.writing import write
from agentreads.cli.colour import Colour, painter
from agentreads.cli.options import working_folder
from agentreads.cli.output import complain, inert
from agentreads.cli.progress import Progress
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft
from agentreads.files.paths import shorten
from agentreads.files.snapshot import Snapshot
from agentreads.text.secrets import redact
from agentreads.text.wording import count, printable

_LINE_COLOURS = {"+": Colour.GREEN, "-": Colour.RED, "@": Colour.DIM, "d": Colour.BOLD}


def run(fs: Snapshot, targets: list[Target], flags: Settings, options: argparse.Namespace) -> Report:
    """Prints the outcome, and returns the findings that the files have in the end."""
    start = fs if isinstance(fs, Draft) else Draft({})
    piped = next(iter(start.contents), None)
    hints, is_for_disk = options.hints or options.unsafe_fixes, not (options.diff or piped)
    fix_options = FixOptions(options.unsafe_fixes, hints, piped, is_for_disk)
    with Progress("Fixing") as on_step:
        fixed = fix(start, targets, flags, fix_options, on_step, least_shown(options))
    if collected():  # What a loader or a rule failed to see, it has not proven safe.
        fixed = Fixed(start, fixed.before, fixed.before, originals={}, created={}, applied=[], refused={}, failed=[])
    for path, reason in sorted(fixed.refused.items()):
        outcome = f"cannot write {_short(path)}" if reason == READ_ONLY else f"{_short(path)} is left as it was"
        complain(f"{outcome}: {reason}")
    for each in sorted(fixed.failed):
        complain(f'{_short(each.path)}:{each.line}: did not fix {each.code}: with "{each.title}", {each.reason}')
    if options.diff:
        _print_patch(patch(start, fixed, base_folder(start, options)))
        return fixed.before
    if piped:
        sys.stdout.buffer.write(fixed.draft.contents[piped])
        sys.stderr.write(_listing(fixed.applied, options) + rendered(fixed.draft, fixed.after, options))
        return fixed.after
    fs, report = _write(fixed, targets, flags, options)
    sys.stdout.write(rendered(fs, report, options))
    return report


def _write(
    fixed: Fixed, targets: list[Target], flags: Settings, options: argparse.Namespace
) -> tuple[Snapshot, Report]:
    results = write(fixed)
    failures = [each for each in results if each.failure]
    for path, new_path, failure in failures:
        names = f"{_short(path)} to {_short(new_path)}" if new_path else _short(path)
        complain(f"cannot {'rename' if new_path else 'write'} {names}: {failure}")
    done = {path for path, _, failure in results if not failure} - {each.path for each in failures}
    made = [each for each in fixed.applied if not failures or each.paths <= done]
    sys.stdout.write(_listing(made, options))
    if not failures:
        return fixed.draft, fixed.after
    moves = Draft({}, tuple((path, new) for path, new, failure in results if new and not failure))
    fs = Snapshot()
    return fs, check(fs, [target._replace(path=moves.destination(target.path)) for target in targets], flags)


def _listing(made: list[Applied], options: argparse.Namespace) -> str:
    if not made or options.format != "text":
        return ""
    lines = [f"{_short(each.path)}:{each.line}: fixed {each.code}: {each.title}" for each in sorted(made)]
    files = count(len({path for each in made for path in each.paths}), "file")
    lines.append(f"Applied {len(made):,} {'fix' if len(made) == 1 else 'fixes'} to {files}.")
    return "".join(f"{inert(printable(line))}\n" for line in lines) + "\n"


def _short(path: str) -> str:
    return shorten(path, working_folder())


def _print_patch(data: bytes) -> None:
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(data)
        return
    paint = painter()
    for line in redact(data.decode("utf-8", "replace")).split("\n")[:-1]:
        shown = printable(line.removesuffix("\r").expandtabs(4))
        print(paint(shown, _LINE_COLOURS[line[0]]) if line[0] in _LINE_COLOURS else shown)
