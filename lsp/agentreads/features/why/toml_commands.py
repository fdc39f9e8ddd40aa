"""Commands written in TOML. No loader reads them, so they are known by their place alone."""

from __future__ import annotations

from agentreads.analysis.projects.layout import holder_of
from agentreads.features.why.question import Question
from agentreads.files.paths import child, name_of
from agentreads.model.agent import Agent


def holder_of_command(question: Question, agent: Agent) -> str | None:
    """The project's folder or the home that has this command."""
    return holder_of(question.path, (agent.toml_commands,))


def is_toml_command(question: Question) -> bool:
    if question.is_folder or not question.path.endswith(".toml"):
        return False
    agents = (agent for agent in question.project.site.known if agent.toml_commands)
    return any(holder_of_command(question, agent) or _is_published(question, agent) for agent in agents)


def _is_published(question: Question, agent: Agent) -> bool:
    top = holder_of(question.path, (name_of(agent.toml_commands),))
    return bool(top and agent.plugins and question.fs.entry(child(top, agent.plugins.mark)).is_file)
