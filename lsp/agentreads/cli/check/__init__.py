"""`agentreads check`: report what will not reach the model."""

from __future__ import annotations

import argparse
import os
from contextlib import nullcontext

from agentreads.analysis.launches.forks import cores
from agentreads.analysis.launches.scout import scouting
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path


def run(options: argparse.Namespace) -> int:
    fs, first = Snapshot(), options.paths[0] if options.paths else "."
    only_reports = not (options.fix or options.diff or options.write_baseline or options.stdin_filename)
    is_scouted = only_reports and cores() > 1 and os.path.isdir(first)
    with scouting(fs, real_path(first)) if is_scouted else nullcontext() as take_in:
        from agentreads.cli.check import command  # With the agents and the rules, while the scout is out.

        return command.run(fs, options, take_in)
