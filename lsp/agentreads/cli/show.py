"""`agentreads show`: what each agent reads when it is started in a folder."""

from __future__ import annotations

import argparse
import json
import os
import sys

from agentreads.agents import BY_NAME
from agentreads.analysis.hosts import this_machine
from agentreads.files.paths import parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import blocks, summary
from agentreads.model.launch import Launch, Touch, Trust


def run(options: argparse.Namespace) -> int:
    cwd = os.path.realpath(options.folder)
    touched = [resolve(cwd, path) for path in options.touch]
    trust = Trust.REFUSED if options.untrusted else Trust.AS_CONFIGURED
    launch = Launch(cwd, this_machine(options.home), trust, tuple(Touch(parent(path), path) for path in touched))
    fs = Snapshot()
    loads = []
    for agent in [BY_NAME[name] for name in options.agents]:
        load = agent.load(fs, launch)
        loads.append(
            {
                "summary": summary(agent, load),
                "blocks": [{"path": b.document.path, "text": b.text} for b in blocks(agent, load)],
                "skills": [
                    {"name": s.name, "description": s.description, "listed": s.is_listed, "builtin": s.reading is None}
                    for s in load.skills.skills
                ],
            }
        )
    json.dump({"loads": loads}, sys.stdout)
    return 0
