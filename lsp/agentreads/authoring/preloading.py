"""Which skills a subagent means by the names in its `skills`."""

from __future__ import annotations

from agentreads.model.skill import Skill, SkillSet, SkillStatus
from agentreads.model.subagent import Definition
from agentreads.syntax.frontmatter import Frontmatter

_MAX_NAMES = 100


def wanted_names(definition: Definition) -> list[str]:
    return list(dict.fromkeys(definition.skills[:_MAX_NAMES]))


def candidates(skills: SkillSet) -> list[Skill]:
    return [skill for skill in skills.skills if skill.status not in (SkillStatus.SKIPPED, SkillStatus.SHADOWED)]


def answers_to(skill: Skill, name: str) -> bool:
    if skill.name == name or skill.name.endswith(f":{name}"):
        return True
    source = skill.reading and skill.reading.source
    return bool(source and name in source.text and declared_name(skill) == name)


def declared_name(skill: Skill) -> str | None:
    source = skill.reading and skill.reading.source
    frontmatter = source and source.parsed(Frontmatter)
    field = frontmatter and frontmatter.field("name")
    return frontmatter.meant(field) if frontmatter and field else None


def may_preload(skill: Skill) -> bool:
    return not (skill.reading and skill.reading.is_hidden)
