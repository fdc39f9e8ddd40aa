"""Commands written in TOML. No loader reads them, so they are known by their place alone."""

from __future__ import annotations

from agentreads.analysis.projects.layout import holder_of
from agentreads.features.why.question import Question
from agentreads.files.paths import child
from agentreads.model.agent import Agent

_OWN_FOLDER = ".gemini/"
_COMMANDS = "commands"


def runs_toml_commands(agent: Agent) -> bool:
    return _OWN_FOLDER in agent.traces


def holder_of_command(question: Question) -> str | None:
    """The project's folder or the home that has this command."""
    return holder_of(question.path, (_OWN_FOLDER + _COMMANDS,)) if question.path.endswith(".toml") else None


def is_toml_command(question: Question) -> bool:
    """Also one of an extension."""
    if question.is_folder or not question.path.endswith(".toml"):
        return False
    top = holder_of(question.path, (_COMMANDS,))
    marks = (agent.plugins.mark for agent in question.project.site.known if agent.plugins and runs_toml_commands(agent))
    is_published = top and any(question.fs.entry(child(top, mark)).is_file for mark in marks)
    return bool(is_published or holder_of_command(question))
