"""`agentreads show`: what each agent reads when it is started in a folder."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator, Mapping, Sequence

from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.projects.project import Project, audience_of, project_root
from agentreads.cli.opening import named_folder, project_at
from agentreads.cli.options import overrides
from agentreads.cli.show import choice, running
from agentreads.files.paths import parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.launch import Launch, Touch, Trust
from agentreads.model.load import Load


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    fs, cwd = Snapshot(as_this_machine=True), named_folder(options.folder)
    plugins = tuple(named_folder(written, "--plugin ") for written in options.plugins)
    project = project_at(fs, project_root(fs, cwd), flags)
    touched = [fs.spellings.on_disk(resolve(cwd, path.replace(os.sep, "/"))) for path in options.touch]
    trust = Trust.REFUSED if options.untrusted else Trust.AS_CONFIGURED
    launch = Launch(cwd, project.site.host, trust, tuple(Touch(parent(path), path) for path in touched), plugins)
    loads = for_each_agent(project.agents, lambda agent: agent.load(fs, launch))
    is_narrowed = options.format == "text" and not flags.agents
    if is_narrowed:
        loads = choice.in_use(audience_of(fs, project), loads)
    runs = {}
    if options.run is not None:
        call = running.parse(options.run)
        runs = {agent: running.run_of(fs, agent, load, call) for agent, load in loads}
        loads = tuple((agent, running.after(fs, agent, load, runs[agent])) for agent, load in loads)
    sys.stdout.writelines(_rendered(options.format, fs, project, loads, runs))
    if is_narrowed:
        sys.stdout.write(choice.the_rest(audience_of(fs, project), [agent for agent, _ in loads]))
    return 0


def _rendered(
    form: str, fs: Snapshot, project: Project, loads: Sequence[tuple[Agent, Load]], runs: Mapping[Agent, running.Run]
) -> Iterator[str]:
    if form == "json":
        from agentreads.cli.show import as_json

        return as_json.render(loads, runs)
    if form == "prompt":
        from agentreads.cli.show import as_prompt

        return as_prompt.render(loads, runs)
    if runs:
        from agentreads.cli.show import as_message

        return as_message.render(loads, runs)
    from agentreads.cli.show import as_text

    return as_text.render(fs, project, loads)
