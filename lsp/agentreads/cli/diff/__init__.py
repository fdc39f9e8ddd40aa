"""`agentreads diff`: how what each agent reads differs between a git revision and the working tree."""

from __future__ import annotations

import argparse
import sys
from importlib import import_module

from agentreads.analysis.check import SettingsError, project_at
from agentreads.cli.diff.changes import Comparison, compare
from agentreads.cli.diff.git import Git
from agentreads.cli.diff.revision import Revision
from agentreads.cli.errors import UsageError
from agentreads.cli.options import bad_settings, overrides
from agentreads.cli.progress import Progress
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import real_path


def run(options: argparse.Namespace) -> int:
    flags = overrides(options)
    fs = Snapshot()
    root = repository_root(fs, real_path("."))
    if root is None:
        raise UsageError("diff needs a git repository, and this folder is in none")
    try:
        project = project_at(fs, root, flags)  # Today's settings, for both sides.
    except SettingsError as error:
        raise bad_settings(fs, error.mistakes) from None
    with Git(root) as git, Progress("Comparing") as on_step:
        commit = git.commit(options.revision)
        revision = Revision(git, commit)
        agents = compare(revision, fs, project, on_step)
    if revision.lacking:
        raise UsageError(f"this clone lacks {revision.lacking[0]} at that revision: it is partial")
    render = import_module(f"agentreads.cli.diff.as_{options.format}").render
    sys.stdout.write(render(Comparison(root, options.revision, commit, agents)))
    return 0
