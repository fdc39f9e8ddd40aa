"""Hovers in a skill or a command: on its first line, and on a frontmatter key."""

from __future__ import annotations

from agentreads.analysis.arrival import reasons
from agentreads.analysis.launches.publishing import is_left_out
from agentreads.analysis.per_file.readers import FileView, SkillUse
from agentreads.features.agent_order import agents_by_use
from agentreads.features.hover.files import file_title
from agentreads.features.keys.skill_schema import command_keys, key_by_agent
from agentreads.features.markup import by_agent, code, escaped, fenced
from agentreads.features.views.status import fraction
from agentreads.model.load import Load
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.blanks import collapse
from agentreads.text.secrets import redact
from agentreads.text.spans import Span, first_line
from agentreads.text.wording import count, excerpt, listed

_MAX_DESCRIPTION = 2000
_NOT_KNOWN = "Has no effect on how a command is listed."


def about_skill(view: FileView, offset: int) -> tuple[Span, str] | None:
    text = view.source.text
    field = view.source.parsed(Frontmatter).field_at(offset)
    if field:
        return field.key_span if offset <= field.key_span.end else field.span, _about_key(view, field.key)
    top = first_line(text)
    return (top, _about_file(view)) if offset <= top.end else None


def about_command(view: FileView, offset: int) -> tuple[Span, str] | None:
    field, top = view.source.parsed(Frontmatter).field_at(offset), first_line(view.source.text)
    if field and field.key_span.holds(offset):
        answers = [(agent.title, command_keys(agent).get(field.key, _NOT_KNOWN)) for agent, _, _ in view.commands]
        return field.key_span, f"{code(excerpt(field.key))}\n\n{by_agent('What it does with this key', answers)}"
    if offset > top.end:
        return None
    answers = [(use.agent.title, _fate(view, use)) for use in view.commands]
    return top, f"{file_title(view)}\n\n{by_agent('What it does with this command', answers)}"


def _about_key(view: FileView, key: str) -> str:
    parts = [code(excerpt(key)), key_by_agent(key, agents_by_use(view.fs, view.project))]
    if key == "description":
        titles: dict[str, list[str]] = {}
        for agent, skill, _ in view.skills:
            if skill.reading and skill.reading.taken:
                titles.setdefault(collapse(skill.reading.taken), []).append(agent.title)
        for taken, names in titles.items():
            parts += [f"Read by {listed(names)} ({count(len(taken), 'character')}):"]
            parts += [fenced(excerpt(redact(taken), _MAX_DESCRIPTION), "text")]
    return "\n\n".join(parts)


def _about_file(view: FileView) -> str:
    uses = {use.agent: use for use in view.skills}
    answers = [
        (agent.title, _fate(view, uses[agent]) if agent in uses else "does not look here")
        for agent in agents_by_use(view.fs, view.project)
        if agent.skills
    ]
    return f"{file_title(view)}\n\n{by_agent('What it does with this skill', answers)}"


def _fate(view: FileView, use: SkillUse) -> str:
    skill = use.skill
    _, word, reason = reasons.of_skill(use.load or Load(view.project.launch(view.project.root), ()), skill)
    parts = [f"{word} as {code(excerpt(skill.name))}" if skill.is_listed else word]
    parts += [escaped(reason)] if reason else []
    if skill.reading and skill.reading.size_limit:
        parts.append(f"body {fraction(skill.reading.size_limit)}")
    if use.load is None and is_left_out(view.fs, view.project, use.agent, view.source.path):
        return "no plugin here registers it · once installed alone: " + " · ".join(parts)
    is_installed = use.load and not (skill.plugin and use.load.launch.plugins)
    return ("" if is_installed else "once installed: ") + " · ".join(parts)
