"""Calling a skill, for any agent."""

from __future__ import annotations

from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Skills
from agentreads.model.call import Message
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import Effect, Reading, Skill, SkillStatus

CAN_RUN = (
    *(SkillStatus.LISTED, SkillStatus.NAME_ONLY, SkillStatus.HIDDEN),
    *(SkillStatus.ON_DEMAND, SkillStatus.OVER_BUDGET),
)


def called(fs: Snapshot, skills: Skills, load: Load, name: str) -> Skill | None:
    """The skill that a user gets by this name."""
    if skills.templating:
        return skills.templating.find(fs, load, name)
    return next((skill for skill in load.skills.skills if skill.name == name and skill.status in CAN_RUN), None)


def refusal(reading: Reading) -> str:
    """Why each call of a skill that the agent knows fails. Empty if none does."""
    limit = reading.size_limit
    if limit and limit.is_over:
        return f"the skill is over the limit of {limit.amount(limit.limit)}"
    return "the agent refuses this file" if any(defect.effect is Effect.NOT_RUN for defect in reading.defects) else ""


def message_of(fs: Snapshot, skills: Skills, launch: Launch, skill: Skill, arguments: str) -> Message:
    text = skills.invoke(skill.reading, arguments) if skill.reading else ""
    return skills.templating.complete(fs, launch, skill, text) if skills.templating else Message(text)
