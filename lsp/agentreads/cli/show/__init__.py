"""`agentreads show`: what each agent reads when it is started in a folder."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator, Mapping, Sequence

from agentreads.analysis.hosts import this_machine
from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.project import audience_of, open_project, project_root
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, overrides, reject_too_deep
from agentreads.cli.show import choice, running
from agentreads.config.settings_file import read_settings_file
from agentreads.files.paths import parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path
from agentreads.model.agent import Agent
from agentreads.model.launch import Launch, Touch, Trust
from agentreads.model.load import Load


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    if not os.path.isdir(options.folder):
        raise UsageError(f"{options.folder}: {'not a folder' if os.path.exists(options.folder) else 'no such folder'}")
    reject_too_deep(options.folder)
    plugins = tuple(map(_plugin_folder, options.plugins))
    fs, cwd = Snapshot(as_this_machine=True), real_path(options.folder)
    root = project_root(fs, cwd)
    from_file, errors = read_settings_file(fs, root)
    if errors:
        raise bad_settings(fs, errors)
    host = this_machine(flags.home)
    project = open_project(fs, root, host, from_file.under(flags))
    touched = [fs.spellings.on_disk(resolve(cwd, path.replace(os.sep, "/"))) for path in options.touch]
    trust = Trust.REFUSED if options.untrusted else Trust.AS_CONFIGURED
    launch = Launch(cwd, host, trust, tuple(Touch(parent(path), path) for path in touched), plugins)
    loads = for_each_agent(project.agents, lambda agent: agent.load(fs, launch))
    is_narrowed = options.format == "text" and not flags.agents
    if is_narrowed:
        loads = choice.in_use(audience_of(fs, project), loads)
    runs = {}
    if options.run is not None:
        call = running.parse(options.run)
        runs = {agent: running.run_of(fs, agent, load, call) for agent, load in loads}
        loads = tuple((agent, running.after(fs, agent, load, runs[agent])) for agent, load in loads)
    sys.stdout.writelines(_rendered(options.format, fs, loads, runs))
    if is_narrowed:
        sys.stdout.write(choice.the_rest(audience_of(fs, project), [agent for agent, _ in loads]))
    return 0


def _plugin_folder(written: str) -> str:
    if not os.path.isdir(written):
        raise UsageError(f"--plugin {written}: {'not a folder' if os.path.exists(written) else 'no such folder'}")
    reject_too_deep(written)
    return real_path(written)


def _rendered(
    form: str, fs: Snapshot, loads: Sequence[tuple[Agent, Load]], runs: Mapping[Agent, running.Run]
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

    return as_text.render(fs, loads)
