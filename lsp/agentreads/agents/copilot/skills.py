"""Where Copilot CLI looks for skills and commands, and what it lists."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from agentreads.agents.copilot import SKILL_ROOTS, home_folder
from agentreads.agents.copilot.settings import Settings
from agentreads.agents.copilot.skill_file import read, read_command
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import escaped_attribute
from agentreads.loading.skills import as_found, existing_roots, first_name_wins, skill_files
from agentreads.model.launch import Host, Launch
from agentreads.model.skill import Skill, SkillRoot, SkillSet, SkillStatus
from agentreads.text.units import Unit, measure

BUILT_IN = {"customize-cloud-agent": 444, "github-pr-media": 325}  # With what each takes of the budget.

_COMMANDS = ".claude/commands"
_BUDGET, _NAMES_BUDGET = 15_000, 5000
_CLAIMS = (SkillStatus.LISTED, SkillStatus.HIDDEN)
# In the order of precedence. Skills of one rank that follow each other are listed by name.
_Ranked = tuple[tuple[SkillRoot, int], ...]


def discover(fs: Snapshot, launch: Launch, repository: str | None, settings: Settings) -> SkillSet:
    cwd, host = launch.cwd, launch.host
    top = repository or (host.home if host.home and is_inside(cwd, host.home) else None)
    above = host.chain(top, cwd)[-2::-1]
    ignored = {resolve(cwd, _with_home(folder, host)) for folder in settings.ignored_folders}

    def in_project(relatives: tuple[str, ...], rank: int) -> list[tuple[SkillRoot, int]]:
        places = [(folder, relative) for relative in relatives for folder in (cwd, *above)]
        return [
            (root, rank + (folder != cwd))
            for folder, relative in places
            if not (folder == host.home and relative.startswith(".claude"))
            for root in existing_roots(fs, folder, (relative,))
        ]

    own = home_folder(host)
    users = [child(folder, name) for folder, name in ((own, "skills"), (host.home, ".agents/skills")) if folder]
    roots = [SkillRoot(path, is_users=True) for path in users]
    roots += [SkillRoot(resolve(cwd, folder)) for folder in settings.skill_folders]
    sources = in_project(SKILL_ROOTS, 0) + [(root, rank) for rank, root in enumerate(roots, 2)]
    commands = in_project((_COMMANDS,), len(roots) + 3)
    kept = (tuple([pair for pair in each if pair[0].path not in ignored]) for each in (sources, commands))
    return _skills(fs, host, settings, *kept)


def _with_home(folder: str, host: Host) -> str:
    return host.home + folder[1:] if host.home and folder.partition("/")[0] == "~" else folder


@cached
def _skills(fs: Snapshot, host: Host, settings: Settings, sources: _Ranked, commands: _Ranked) -> SkillSet:
    found = [(rank, skill) for root, rank in sources for skill in _in_root(fs, root)]
    last = max([1, *(rank for _, rank in sources)])
    found += [(last + 1, Skill(name, "", SkillStatus.LISTED)) for name in BUILT_IN]
    found += [(rank, skill) for root, rank in commands for skill in _commands(fs, root)]
    settled = first_name_wins((skill for _, skill in found), _CLAIMS)
    winners = [(rank, skill) for (rank, _), skill in zip(found, settled, strict=True) if skill.status in _CLAIMS]
    runs = ([skill for _, skill in run] for _, run in groupby(winners, key=lambda pair: pair[0]))
    ordered = [skill for run in runs for skill in sorted(run, key=lambda skill: skill.name)]
    ordered += [skill for skill in settled if skill.status not in _CLAIMS]
    skills = [
        skill._replace(status=SkillStatus.DISABLED) if skill.is_listed and skill.name in settings.disabled else skill
        for skill in ordered
    ]
    return SkillSet(tuple(_within_budget(skills, host)), f"{_BUDGET:,} characters")


@cached
def _in_root(fs: Snapshot, root: SkillRoot) -> tuple[Skill, ...]:
    paths = skill_files(fs, root.path, range(100), enters=lambda folder: name_of(folder)[0] != ".", nests=False)
    by_folder: dict[str, str] = {}
    for path in paths:
        by_folder.setdefault(fs.place(path), path)
    return tuple([as_found(read(fs, path), root) for path in by_folder.values()])


@cached
def _commands(fs: Snapshot, root: SkillRoot) -> tuple[Skill, ...]:
    paths = [child(root.path, name) for name in sorted(fs.names(root.path)) if name.lower().endswith(".md")]
    readings = [read_command(fs, path) for path in paths if fs.entry(path).is_file]
    return tuple([as_found(reading, root)._replace(is_command=True) for reading in readings])


def entry(skill: Skill, host: Host) -> str:
    if skill.status is SkillStatus.NAME_ONLY:
        return f"{skill.name}, "
    description = escaped_attribute(skill.description).replace("'", "&apos;")
    return (
        f"<skill>\n  <name>{skill.name}</name>\n  <description>{description}</description>\n"
        f"  <location>{_location(skill.root)}</location>\n</skill>\n"
    )


def _location(root: SkillRoot | None) -> str:
    if root is None:
        return "builtin"
    if root.is_users:
        return "user"
    is_usual = f"{name_of(parent(root.path))}/{name_of(root.path)}" in (*SKILL_ROOTS, _COMMANDS)
    return "project" if is_usual else "custom"


def _within_budget(skills: list[Skill], host: Host) -> Iterator[Skill]:
    """From the first entry that does not fit, only names are listed, while those fit."""
    room, room_for_names = _BUDGET, _NAMES_BUDGET + len(", ")
    for skill in skills:
        if skill.is_listed:
            if room >= 0:
                room -= measure(entry(skill, host), Unit.UTF16) if skill.reading else BUILT_IN[skill.name]
            if room < 0:
                room_for_names -= len(f"{skill.name}, ")
                status = SkillStatus.NAME_ONLY if room_for_names >= 0 else SkillStatus.OVER_BUDGET
                skill = skill._replace(status=status, description="")
        yield skill
