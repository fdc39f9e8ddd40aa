"""`agentreads why`: when a file reaches each agent, or why it never does."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator

from agentreads.analysis.projects.hosts import this_machine
from agentreads.cli.colour import Colour, painter
from agentreads.cli.opening import project_at
from agentreads.cli.options import overrides, reject_too_deep
from agentreads.cli.output import inert
from agentreads.cli.why.argument import named_path, root_for, spelled_from
from agentreads.features.why.answer import Answer, answer
from agentreads.features.why.lines import lines
from agentreads.features.why.verdict import Reads
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Trust

_COLOURS = {Reads.NEVER: Colour.RED, Reads.ALWAYS: Colour.GREEN}


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    reject_too_deep(options.path)
    fs, host = Snapshot(as_this_machine=True), this_machine(flags.home)
    path = named_path(fs, options.path)
    root = root_for(fs, host, path)
    project = project_at(fs, root, flags)
    found = answer(fs, project, spelled_from(fs, root, path), Trust.AS_CONFIGURED)
    sys.stdout.writelines(_as_json(found) if options.format == "json" else _as_text(found))
    return 0


def _as_json(found: Answer) -> Iterator[str]:
    agents = [
        {"agent": each.agent.name, "reads": each.verdict.reads.value, "reason": each.reason, "brings": each.told.brings}
        for each in found.agents
    ]
    yield json.dumps({"schema": 1, "path": found.question.path, "agents": agents}, indent=2) + "\n"


def _as_text(found: Answer) -> Iterator[str]:
    paint = painter()
    for line in lines(found):
        word = paint(line.word, _COLOURS.get(line.reads, Colour.YELLOW)) if line.reads else ""
        yield inert(" ".join(filter(None, (paint(line.agents, Colour.BOLD), word, line.text)))) + "\n"
