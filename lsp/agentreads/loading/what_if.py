"""What an agent would do in a case that no launch covers. This is a rule's only way to a loader."""

from __future__ import annotations

from agentreads.files.draft import Draft
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.document import Document
from agentreads.model.launch import Host, Launch
from agentreads.model.load import Load
from agentreads.model.skill import Reading
from agentreads.model.subagent import Definition


def if_started_in(fs: Snapshot, agent: Agent, folder: str, host: Host) -> Load:
    return agent.load(fs, Launch(folder, host))


def if_loaded(fs: Snapshot, agent: Agent, path: str, root: str, host: Host) -> Document | None:
    return agent.read_alone(fs, Launch(root, host), path)


def if_installed(fs: Snapshot, agent: Agent, folder: str, host: Host) -> tuple[Load, ...]:
    """Nothing, unless the folder is a plugin for this agent."""
    if agent.plugins is None or not fs.present(folder, (agent.plugins.mark,)):
        return ()
    return agent.plugins.installed(fs, Launch(folder, host, plugins=(folder,)), (folder,))


def if_skill_found(fs: Snapshot, agent: Agent, path: str) -> Reading:
    assert agent.skills
    return agent.skills.read(fs, path)


def if_skill_held(agent: Agent, path: str, text: str) -> Reading:
    return if_skill_found(_holding(path, text), agent, path)


def if_subagent_held(agent: Agent, path: str, text: str, plugin: str) -> Definition:
    assert agent.subagents
    return agent.subagents.read(_holding(path, text), path, plugin)


def _holding(path: str, text: str) -> Draft:
    return Draft({path: text.encode()}, (), Snapshot({path: text}))  # No folder need be listed.
