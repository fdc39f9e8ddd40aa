"""The keys of a rule's frontmatter, for the kinds of rule that a file is by its path."""

from __future__ import annotations

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.layout import holder_of
from agentreads.features.markup import by_agent
from agentreads.files.paths import relative
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import FilePattern, Role, RuleKey, glob_matches


def rule_keys(view: FileView) -> dict[str, dict[Agent, RuleKey]]:
    """By name. Empty unless the file is a rule, where it lies or where a link to it does."""
    paths = {view.source.path, *(use.file.path for use in view.uses if not use.steps)}
    keys: dict[str, dict[Agent, RuleKey]] = {}
    for agent in view.project.agents:
        for pattern in agent.files:
            if pattern.role is Role.RULE and any(_is_of(pattern, path) for path in paths):
                for key in pattern.keys:
                    keys.setdefault(key.name, {})[agent] = key
    return keys


def _is_of(pattern: FilePattern, path: str) -> bool:
    holder = holder_of(path, (pattern.mark,))
    return holder is not None and glob_matches(pattern.glob, relative(path, holder))


def meanings(keys: dict[str, dict[Agent, RuleKey]], name: str) -> str:
    """What each agent that reads the rule does with one key."""
    agents = dict.fromkeys(agent for users in keys.values() for agent in users)
    users = keys.get(name, {})
    return by_agent(
        "What it does with this key", ((a.title, users[a].meaning if a in users else "Ignored.") for a in agents)
    )
