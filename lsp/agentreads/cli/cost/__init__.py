"""`agentreads cost`: what each agent's context is spent on."""

from __future__ import annotations

import argparse
import os
import sys

from agentreads.analysis.cost.ranking import ranking
from agentreads.analysis.hosts import this_machine
from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.project import agents_in_use, open_project, project_root
from agentreads.cli.cost import as_json, as_text
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, overrides, reject_too_deep
from agentreads.config.settings_file import read_settings_file
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path
from agentreads.loading.prompt import load_tokens
from agentreads.model.launch import Launch, Trust


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    if not os.path.isdir(options.folder):
        raise UsageError(f"{options.folder}: {'not a folder' if os.path.exists(options.folder) else 'no such folder'}")
    reject_too_deep(options.folder)
    fs, cwd = Snapshot(as_this_machine=True), real_path(options.folder)
    root = project_root(fs, cwd)
    from_file, errors = read_settings_file(fs, root)
    if errors:
        raise bad_settings(fs, errors)
    project = open_project(fs, root, this_machine(flags.home), from_file.under(flags))
    launch = Launch(cwd, project.site.host, Trust.AS_CONFIGURED)
    in_use, budget, is_json = agents_in_use(fs, project), project.site.token_budget, options.format == "json"
    shown = [agent for agent in project.agents if is_json or agent.name in in_use or not in_use]
    rankings = [each for _, each in for_each_agent(shown, lambda agent: ranking(fs, project, agent, launch))]
    if is_json:
        sys.stdout.write(as_json.render(rankings, in_use, budget))
        return 0
    others = [agent for agent in project.agents if agent not in shown]
    totals = for_each_agent(others, lambda agent: load_tokens(agent, agent.load(fs, launch)))
    sys.stdout.write(as_text.render(rankings, totals, budget))
    return 0
