"""`agentreads diff`: how what each agent reads differs between a git revision and the working tree, or another."""

from __future__ import annotations

import argparse
import sys
from importlib import import_module

from agentreads.analysis.check import SettingsError, project_at
from agentreads.analysis.projects.project import audience_of
from agentreads.cli.closing import closing_line_for
from agentreads.cli.diff.changes import ChangeKind, Comparison, compare
from agentreads.cli.diff.git import Git
from agentreads.cli.diff.revision import Revision
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, overrides
from agentreads.cli.progress import Progress
from agentreads.config.settings import unknown
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    failing = _effects(options.fail_on)
    fs = Snapshot()
    root = repository_root(fs, real_path("."))
    if root is None:
        raise UsageError("diff needs a git repository, and this folder is in none")
    try:
        project = project_at(fs, root, flags)  # Today's settings, for both sides.
    except SettingsError as error:
        raise bad_settings(fs, error.errors) from None
    with Git(root) as git, Progress("Comparing") as on_step:
        commit, until = git.range(options.revision)
        old, new = Revision(git, commit), until and Revision(git, until)
        agents = compare(old, new or fs, project, on_step)
        audiences = [audience_of(side, project) for side in (old, new or fs)]
    if lacking := old.lacking + (new.lacking if new else []):
        raise UsageError(f"this clone lacks {lacking[0]} at that revision: it is partial")
    in_use = {name for audience in audiences for name in audience.in_use}
    if options.format != "json":
        agents.sort(key=lambda each: not (each.changes and each.agent.name in in_use))
    render = import_module(f"agentreads.cli.diff.as_{options.format}").render
    sys.stdout.write(render(Comparison(root, options.revision, commit, agents, until)))
    if options.format == "text":
        print(closing_line_for(audiences))
    counted = (each for each in agents if each.agent.name in in_use or not in_use)
    return int(any(change.effect in failing for each in counted for change in each.changes))


def _effects(written: str | None) -> set[ChangeKind]:
    known = {effect.value: effect for effect in ChangeKind}
    names = [] if written is None else [name.strip() for name in written.split(",")]
    for name in names:
        if name not in known:
            raise UsageError(f"--fail-on: {unknown('change', name, known)}")
    return {known[name] for name in names}
