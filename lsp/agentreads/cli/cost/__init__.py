"""`agentreads cost`: what each agent's context is spent on."""

from __future__ import annotations

import argparse
import sys

from agentreads.analysis.cost.ranking import ranking
from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.projects.audience import Use
from agentreads.analysis.projects.project import agents_in_use, audience_of, project_root
from agentreads.cli.cost import as_json, as_text
from agentreads.cli.opening import named_folder, project_at
from agentreads.cli.options import overrides
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import load_tokens
from agentreads.model.launch import Launch, Trust


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    fs, cwd = Snapshot(as_this_machine=True), named_folder(options.folder)
    project = project_at(fs, project_root(fs, cwd), flags)
    launch = Launch(cwd, project.site.host, Trust.AS_CONFIGURED)
    in_use, budget, is_json = agents_in_use(fs, project), project.site.token_budget, options.format == "json"
    use_of = audience_of(fs, project).use_of
    shown = [agent for agent in project.agents if is_json or use_of(agent.name) is not Use.OTHER or not in_use]
    rankings = [each for _, each in for_each_agent(shown, lambda agent: ranking(fs, project, agent, launch))]
    if is_json:
        sys.stdout.write(as_json.render(rankings, in_use, budget))
        return 0
    others = [agent for agent in project.agents if agent not in shown]
    totals = for_each_agent(others, lambda agent: load_tokens(agent, agent.load(fs, launch)))
    sys.stdout.write(as_text.render(rankings, totals, budget))
    return 0
