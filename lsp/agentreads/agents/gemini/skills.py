"""Where Gemini CLI looks for skills. A later one replaces an earlier one of the same name."""

from __future__ import annotations

from agentreads.agents.gemini.settings import Settings, home
from agentreads.agents.gemini.skill_file import read
from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import as_found, existing_roots, first_name_wins, skill_files
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.skill import Skill, SkillRoot, SkillSet, SkillStatus

PROJECT_ROOTS = (".agents/skills", ".gemini/skills")  # The winner first.
BUILT_IN = ("antigravity-support", "skill-creator")


def discover(fs: Snapshot, launch: Launch, settings: Settings) -> SkillSet:
    project = existing_roots(fs, launch.cwd, PROJECT_ROOTS)
    return _skills(fs, launch.host, settings, project, launch.trust is not Trust.REFUSED)


@cached
def _skills(fs: Snapshot, host: Host, settings: Settings, project: tuple[SkillRoot, ...], is_trusted: bool) -> SkillSet:
    skills = [skill for root in project for skill in _in_root(fs, root)]
    if not is_trusted:
        skills = [skill._replace(status=SkillStatus.UNTRUSTED) for skill in skills]
    if folder := home(host):
        users = (SkillRoot(child(folder, relative), is_users=True) for relative in PROJECT_ROOTS)
        skills += [skill for root in users for skill in _in_root(fs, root)]
    skills += [Skill(name, "", SkillStatus.LISTED) for name in BUILT_IN]
    return SkillSet(tuple(_switched(skill, settings) for skill in first_name_wins(skills, (SkillStatus.LISTED,))))


def _switched(skill: Skill, settings: Settings) -> Skill:
    is_off = not settings.lists_skills or skill.name.lower() in settings.disabled_skills
    return skill._replace(status=SkillStatus.DISABLED) if is_off and skill.is_listed else skill


@cached
def _in_root(fs: Snapshot, root: SkillRoot) -> tuple[Skill, ...]:
    paths = skill_files(fs, root.path, range(2), enters=_is_entered)
    return tuple([as_found(read(fs, path), root) for path in paths])


def _is_entered(folder: str) -> bool:
    name = name_of(folder)
    return not name.startswith(".") and name != "node_modules"


def entry(skill: Skill, host: Host) -> str:
    location = host.listed_path(skill.path) if skill.path else "built in"
    return (
        f"<skill>\n  <name>{skill.name}</name>\n  <description>{skill.description}</description>\n"
        f"  <location>{location}</location>\n</skill>\n"
    )
