"""`agentreads show`: what each agent reads when it is started in a folder."""

from __future__ import annotations

import argparse
import os
import sys

from agentreads.agents import AGENTS, BY_NAME
from agentreads.analysis.hosts import this_machine
from agentreads.cli.errors import UsageError
from agentreads.files.paths import parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Launch, Touch, Trust


def run(options: argparse.Namespace) -> int:
    if not os.path.isdir(options.folder):
        problem = "is not a folder" if os.path.exists(options.folder) else "does not exist"
        raise UsageError(f"{options.folder} {problem}")
    if options.home is not None and not os.path.isdir(os.path.expanduser(options.home)):
        raise UsageError(f"--home {options.home} is not a folder")
    for name in options.agents:
        if name not in BY_NAME:
            raise UsageError(f"unknown agent {name}: choose from {', '.join(BY_NAME)}")
    agents = [BY_NAME[name] for name in dict.fromkeys(options.agents)] or AGENTS
    cwd = os.path.realpath(options.folder)
    touched = [resolve(cwd, path) for path in options.touch]
    trust = Trust.REFUSED if options.untrusted else Trust.AS_CONFIGURED
    launch = Launch(cwd, this_machine(options.home), trust, tuple(Touch(parent(path), path) for path in touched))
    fs = Snapshot()
    loads = [(agent, agent.load(fs, launch)) for agent in agents]
    if options.format == "json":
        from agentreads.cli.show.as_json import render
    elif options.format == "prompt":
        from agentreads.cli.show.as_prompt import render
    else:
        from agentreads.cli.show.as_text import render
    sys.stdout.writelines(render(loads))
    return 0
