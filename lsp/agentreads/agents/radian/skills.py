"""Where Radian looks for skills, and how many it lists."""

from __future__ import annotations

from itertools import groupby
from operator import attrgetter

from agentreads.agents.radian.settings import BUILT_IN, Settings, home_folder
from agentreads.agents.radian.skill_file import read
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, child, name_of
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import as_found, first_name_wins, roots_upwards, skill_files
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.skill import Reading, Skill, SkillRoot, SkillSet, SkillStatus
from agentreads.text.units import estimate_tokens

PROJECT_ROOTS = (".agents/skills",)
BUDGET = 1000

_HEADING_LENGTH = 252
_NEVER_ENTERED = (".git", ".radian-sandbox", ".radian-worktrees")
_ARC_WORKTREES = SEP.join(("", ".radian", "arc", "worktrees"))
_ANY_DEPTH = range(1000)


def discover(fs: Snapshot, launch: Launch, settings: Settings) -> SkillSet:
    project = roots_upwards(fs, repository_root(fs, launch.cwd) or launch.cwd, launch.cwd, PROJECT_ROOTS)
    return _skills(fs, launch.host, settings, project, launch.trust is not Trust.REFUSED)


@cached
def _skills(fs: Snapshot, host: Host, settings: Settings, project: tuple[SkillRoot, ...], is_trusted: bool) -> SkillSet:
    own = home_folder(host)
    users = [own and child(own, "skills"), host.home and child(host.home, ".agents/skills"), *settings.extra_roots]
    skills = [skill for path in users if path for skill in _in_root(fs, SkillRoot(path, is_users=True))]
    for root in project:
        found = _in_root(fs, root)
        skills += found if is_trusted else [skill._replace(status=SkillStatus.UNTRUSTED) for skill in found]
    for name in BUILT_IN:
        skills.append(Skill(name, "", SkillStatus.LISTED if name in settings.built_in else SkillStatus.DISABLED))
    settled = first_name_wins(skills, (SkillStatus.LISTED, SkillStatus.HIDDEN))
    return SkillSet(tuple(_within_budget(fs, settled, host)), f"{BUDGET:,} tokens")


@cached
def _in_root(fs: Snapshot, root: SkillRoot) -> tuple[Skill, ...]:
    paths = skill_files(fs, root.path, _ANY_DEPTH, enters=_is_entered, nests=False)
    return tuple([as_found(read(fs, path), root) for path in paths])


def _is_entered(folder: str) -> bool:
    return name_of(folder) not in _NEVER_ENTERED and not folder.endswith(_ARC_WORKTREES)


def entry(skill: Skill, host: Host) -> str:
    if skill.path is None:
        return f"\n- {skill.name}: (built in)\n"
    return f"\n- {skill.name}: {skill.description} (read it with the `skill` tool: {host.listed_path(skill.path)})\n"


def _within_budget(fs: Snapshot, skills: list[Skill], host: Host) -> list[Skill]:
    """The first entry that does not fit ends the list."""
    section = " " * _HEADING_LENGTH
    for index, skill in enumerate(skills):
        if skill.status is SkillStatus.LISTED:
            text = entry(skill, host)
            if estimate_tokens(section) + estimate_tokens(text) > BUDGET:
                return skills[:index] + _over_budget(fs, skills[index:])
            section += text
    return skills


def _over_budget(fs: Snapshot, skills: list[Skill]) -> list[Skill]:
    left_out = []
    for root, own in groupby(skills, attrgetter("root")):
        shared = _root_over_budget(fs, root) if root else {}
        left_out += [
            skill if skill.status is not SkillStatus.LISTED else shared.get(skill.reading) or _left_out(skill)
            for skill in own
        ]
    return left_out


@cached
def _root_over_budget(fs: Snapshot, root: SkillRoot) -> dict[Reading | None, Skill]:
    """Every launch below a full root leaves out nearly all of it."""
    return {skill.reading: _left_out(skill) for skill in _in_root(fs, root)}


def _left_out(skill: Skill) -> Skill:
    return skill._replace(status=SkillStatus.OVER_BUDGET)
