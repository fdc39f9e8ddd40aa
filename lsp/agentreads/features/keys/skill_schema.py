"""The keys of a skill's frontmatter. Completion reads this table, and the JSON Schema is made from it.

python -m agentreads.features.keys.skill_schema > schemas/skill-frontmatter.schema.json
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from agentreads.agents import AGENTS
from agentreads.authoring.skill_edits import MAX_DESCRIPTION, MAX_NAME, PORTABLE_NAME
from agentreads.features.markup import by_agent
from agentreads.model.agent import Agent
from agentreads.model.skill import HIDE_KEY, TOOLS_KEY

_TEXT = {"type": "string"}
_FLAG = {"type": "boolean"}
_TEXT_OR_LIST = {"type": ["string", "array"], "items": _TEXT}


class Key(NamedTuple):
    summary: str
    shape: Mapping[str, Any] = _TEXT
    values: tuple[tuple[str, str], ...] = ()  # Usual ones, as written, each with its meaning. Others may be valid too.


# The most needed first.
KEYS = {
    "name": Key(
        f"The skill's name. To load everywhere: its folder's, in up to {MAX_NAME} lower-case letters, digits and "
        "single hyphens.",
        {**_TEXT, "maxLength": MAX_NAME, "pattern": f"^{PORTABLE_NAME}$"},
    ),
    "description": Key(
        "What the skill does, and when to use it. The model chooses skills by this text alone.",
        {**_TEXT, "minLength": 1, "maxLength": MAX_DESCRIPTION},
    ),
    TOOLS_KEY: Key("The tools that the skill may use without asking, separated by spaces.", _TEXT_OR_LIST),
    HIDE_KEY: Key(
        "Whether only the user can start the skill.",
        _FLAG,
        (("true", "The model is not told of the skill."), ("false", "The model may start it. The default.")),
    ),
    "user-invocable": Key(
        "Whether the user is offered the skill.",
        _FLAG,
        (("false", "Only the model starts it."), ("true", "It is in the `/` menu. The default.")),
    ),
    "argument-hint": Key("What to type after the skill's name.", _TEXT_OR_LIST),
    "arguments": Key("Names for the skill's arguments, in order.", _TEXT_OR_LIST),
    "when_to_use": Key("More on when the model should choose the skill."),
    "paths": Key("Glob patterns for the files that the skill is about.", _TEXT_OR_LIST),
    "model": Key(
        "The model that runs the skill: an alias or a full name.",
        values=(
            ("inherit", "The session's model."),
            ("haiku", "The current Haiku model."),
            ("sonnet", "The current Sonnet model."),
            ("opus", "The current Opus model."),
        ),
    ),
    "effort": Key(
        "How much the model reasons while the skill runs.",
        {"type": ["string", "integer"]},
        (("low", "Least reasoning."), ("medium", "Some reasoning."), ("high", "Much reasoning.")),
    ),
    "context": Key("Where the skill runs.", values=(("fork", "In a subagent, apart from the conversation."),)),
    "agent": Key(
        "The subagent that runs a forked skill: a built-in one, or one of your own.",
        values=(
            ("general-purpose", "It has every tool."),
            ("Explore", "It searches and reads."),
            ("Plan", "It reads, and makes a plan."),
        ),
    ),
    "hooks": Key("Hooks, by event.", {"type": "object"}),
    "shell": Key(
        "The shell that runs the commands in the body.",
        values=(("bash", "The default."), ("powershell", "For commands written for Windows.")),
    ),
    "globs": Key("Another name for `paths`, which fewer agents know.", _TEXT_OR_LIST),
    "alwaysApply": Key(
        "Whether the whole file is in every request, as a rule.",
        _FLAG,
        (("true", "It is a rule."), ("false", "It is a skill. The default.")),
    ),
    "license": Key("The name of a licence, or of a bundled file that holds it."),
    "compatibility": Key(
        "What the skill needs around it: a product, programs, network access.",
        {**_TEXT, "minLength": 1, "maxLength": 500},
    ),
    "metadata": Key("Keys of your own, such as an author or a version.", {"type": "object"}),
}


def documentation(key: str, agents: Iterable[Agent]) -> str:
    """Markdown."""
    return f"{KEYS[key].summary}\n\n{key_by_agent(key, agents)}".rstrip()


def key_by_agent(key: str, agents: Iterable[Agent]) -> str:
    """What each agent with skills does with any key, in Markdown."""
    answers = [(agent.title, agent.skills.fields.get(key, "Ignored.")) for agent in agents if agent.skills]
    return by_agent("What it does with this key", answers)


def command_keys(agent: Agent) -> dict[str, str]:
    """What the agent does with each. A command's path is its name, and it waits for no file."""
    fields = agent.skills.fields if agent.skills else {}
    return {key: meaning for key, meaning in fields.items() if key not in ("name", "paths")}


def schema() -> dict[str, Any]:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "SKILL.md frontmatter",
        "description": "Frontmatter that meets the Agent Skills specification, with the keys that agents add to it.",
        "type": "object",
        "required": ["name", "description"],
        "properties": {name: _property(name, key) for name, key in KEYS.items()},
    }


def _property(name: str, key: Key) -> dict[str, Any]:
    described = {"description": key.summary, "markdownDescription": documentation(name, AGENTS), **key.shape}
    has_examples = key.values and key.shape is not _FLAG
    return {**described, "examples": [value for value, _ in key.values]} if has_examples else described
