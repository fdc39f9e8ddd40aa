"""One skill's text, put through the real fix loops and the real loaders."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from agentreads.agents import AGENTS
from agentreads.analysis.check import Target, check
from agentreads.analysis.workspace import Workspace
from agentreads.cli.main import main
from agentreads.config.settings import Settings
from agentreads.features.fixes.fix_all import fix_all
from agentreads.files.snapshot import Snapshot
from agentreads.text.spans import BOM, apply_edits
from tests.support.in_process import nothing_logged
from tests.support.trees import REPOSITORY, write

SKILL = "skills/my-skill/SKILL.md"


@contextmanager
def _saved(text):
    with tempfile.TemporaryDirectory() as folder, nothing_logged():
        root = str(write(os.path.realpath(folder), {**REPOSITORY, SKILL: text.encode()}))
        yield root, os.path.join(root, *SKILL.split("/"))


def by_command(text, *flags):
    with _saved(text) as (root, path):
        assert main(["check", "--fix", *flags, root]) in (0, 1)
        return Path(path).read_bytes().decode()


def on_save(text):
    with _saved(text) as (root, path):
        workspace = Workspace()
        workspace.folders = [root]
        workspace.open[path] = path
        workspace.fs.set_buffer(path, text.removeprefix(BOM))
        return apply_edits(text, fix_all(workspace, path))


FIXERS = (by_command, on_save)


def findings_on(text):
    with _saved(text) as (root, _):
        return check(Snapshot(), [Target(root)], Settings()).findings


def as_agents_read(text):
    """For each agent: whether it skips the skill, and the name and description that it takes."""
    with _saved(text) as (_, path):
        readings = {agent.name: agent.skills.read(Snapshot(), path) for agent in AGENTS if agent.skills}
    return {name: (each.is_skipped, each.name, (each.taken or "").strip()) for name, each in readings.items()}
