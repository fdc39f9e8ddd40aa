"""Trying edits to a skill's frontmatter on the agents before they are offered."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.authoring.skill_text import SkillText
from agentreads.loading.what_if import if_skill_held
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix
from agentreads.model.skill import Reading
from agentreads.rules.subjects import DefectiveSkill
from agentreads.text.spans import Edit, apply_edits


def fix_assuming(title: str, doubt: str, edits: tuple[Edit, ...]) -> Fix:
    return Fix(f"{title} ({doubt})" if doubt else title, not doubt, edits)


def reading_of(agent: Agent, skill: SkillText, text: str) -> Reading:
    """How the agent would read the file if it held this text."""
    return if_skill_held(agent, skill.path, text)


def comes_of_a_slip(agent: Agent, defective: DefectiveSkill) -> bool:
    """Then the slip has the finding, on its own line."""
    skill, defect = defective
    if not skill.repair.slips:
        return False
    return all(left.kind is not defect.kind for left in reading_of(agent, skill, skill.repair.corrected).defects)


def readings_after(agents: Iterable[Agent], skill: SkillText, edits: Iterable[Edit]) -> list[Reading]:
    """How each agent would read the file with these edits."""
    text = apply_edits(skill.source.text, edits)
    return [reading_of(agent, skill, text) for agent in agents if agent.skills]
