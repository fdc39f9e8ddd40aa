"""`--run`: the message that each agent sends when the user calls a skill."""

from __future__ import annotations

import re
from typing import NamedTuple

from agentreads.cli.errors import UsageError
from agentreads.files.paths import parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.calls import called, message_of, refusal
from agentreads.model.agent import Agent
from agentreads.model.call import Message
from agentreads.model.launch import Touch
from agentreads.model.load import Load
from agentreads.text.wording import excerpt, nearest


class Call(NamedTuple):
    name: str
    arguments: str


class Run(NamedTuple):
    message: Message | None
    refusal: str = ""


def parse(written: str) -> Call:
    """As it is typed to any of the agents: `name`, `/name`, `/skill:name` or `$name`."""
    found = re.fullmatch(r"(?s)\s*(?:/skill:|[/$])?+(\S+)\s*(.*?)\s*", written)
    if not found:
        raise UsageError('--run needs the name of a skill, as in --run "deploy prod"')
    return Call(found[1], found[2])


def run_of(fs: Snapshot, agent: Agent, load: Load, call: Call) -> Run:
    if agent.skills is None:
        return Run(None, "its skills are not modelled")
    skill = called(fs, agent.skills, load, call.name)
    if skill is None:
        return Run(None, _why_unknown(load, call.name))
    if skill.reading is None:
        return Run(None, "the skill is built in, and its text is not known")
    if reason := refusal(skill.reading):
        return Run(None, reason)
    return Run(message_of(fs, agent.skills, load.launch, skill, call.arguments))


def after(fs: Snapshot, agent: Agent, load: Load, run: Run) -> Load:
    """With what the files that the message names bring with them."""
    files = run.message.touched if run.message else ()
    touches = (*(Touch(parent(path), path) for path in files), *load.launch.touches)
    return agent.load(fs, load.launch._replace(touches=touches)) if files else load


def _why_unknown(load: Load, name: str) -> str:
    from agentreads.analysis.arrival import reasons

    skills = load.skills.skills
    if namesake := next((skill for skill in skills if skill.name == name), None):
        _, word, reason = reasons.of_skill(load, namesake)
        return "only the model may call it" if namesake.is_listed else f"{word}: {reason}".removesuffix(": ")
    guess = nearest(name, [skill.name for skill in skills if skill.reading])
    return f'it has no skill "{excerpt(name)}"' + (f'. Did you mean "{excerpt(guess)}"?' if guess else "")
