"""Where Codex looks for skills, and what it lists. No skill shadows another."""

from __future__ import annotations

from operator import itemgetter

from agentreads.agents.codex.settings import Settings, home_folder
from agentreads.agents.codex.skill_file import read
from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import as_found, roots_upwards, skill_files
from agentreads.model.agent import Hiding
from agentreads.model.launch import Host, Launch
from agentreads.model.skill import (
    Effect,
    Reading,
    Skill,
    SkillDefect,
    SkillDefectKind,
    SkillRoot,
    SkillSet,
    SkillStatus,
)
from agentreads.model.usage import Usage
from agentreads.syntax.data import lookup, read_json
from agentreads.syntax.yaml_nodes import Pairs, Scalar
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.units import Unit

PROJECT_ROOTS = (".agents/skills", ".codex/skills")
BUILT_IN = ("imagegen", "openai-docs", "skill-creator", "skill-installer")
MAX_DESCRIPTION = 1024

_DEPTHS = range(7)
_PLUGIN_FOLDERS = (".codex-plugin", ".claude-plugin", ".cursor-plugin")


def discover(fs: Snapshot, launch: Launch, root: str, settings: Settings) -> SkillSet:
    return _skills(fs, launch.host, settings, roots_upwards(fs, root, launch.cwd, PROJECT_ROOTS))


@cached
def _skills(fs: Snapshot, host: Host, settings: Settings, project: tuple[SkillRoot, ...]) -> SkillSet:
    own = home_folder(host)
    users = (host.home and child(host.home, ".agents/skills"), own and child(own, "skills"))
    status = SkillStatus.LISTED if settings.lists_skills else SkillStatus.DISABLED
    skills = [Skill(name, "", status) for name in BUILT_IN]
    seen: set[str] = set()
    for roots in (project, [SkillRoot(path, is_users=True) for path in users if path]):
        scope: list[tuple[str, str, Skill]] = []
        for root in roots:
            found = _in_root(fs, host, settings, root)
            scope += found.values() if seen.isdisjoint(found) else [found[key] for key in found if key not in seen]
            seen.update(found)
        skills += [skill for _, _, skill in sorted(scope)]
    return SkillSet(tuple(skills))


@cached
def _in_root(fs: Snapshot, host: Host, settings: Settings, root: SkillRoot) -> dict[str, tuple[str, str, Skill]]:
    """By the place of its file: each skill, after the name and the path that it is sorted by."""
    paths = skill_files(fs, root.path, _DEPTHS, enters=lambda folder: not name_of(folder).startswith("."))
    found: dict[str, tuple[str, str, Skill]] = {}
    for path in paths:
        skill = _as_listed(fs, host, settings, read(fs, path), root)
        found.setdefault(fs.place(path), (skill.name, path, skill))
    return dict(sorted(found.items(), key=itemgetter(1)))


def _as_listed(fs: Snapshot, host: Host, settings: Settings, reading: Reading, root: SkillRoot) -> Skill:
    if reading.is_skipped or reading.source is None:
        return as_found(reading, root)
    description = "" if settings.omits_descriptions else reading.description
    if len(description) > MAX_DESCRIPTION:
        usage = Usage(len(description), MAX_DESCRIPTION, Unit.CODE_POINTS)
        reading = reading._replace(defects=(SkillDefect(SkillDefectKind.LONG_DESCRIPTION, Effect.CUT, usage=usage),))
        description = description[: MAX_DESCRIPTION - 3] + "..."
    real = fs.identity(reading.path)
    name = _plugin_prefix(fs, host, parent(real)) + reading.name
    if not settings.lists_skills or not settings.disabled_skills.isdisjoint((name, real)):
        status = SkillStatus.DISABLED
    else:
        status = SkillStatus.HIDDEN if _is_explicit_only(fs, parent(real)) else SkillStatus.LISTED
    return Skill(name, description, status, reading, root)


@cached
def _plugin_prefix(fs: Snapshot, host: Host, folder: str) -> str:
    for name in fs.present(folder, _PLUGIN_FOLDERS):
        if manifest := fs.source(child(folder, f"{name}/plugin.json")):
            plugin = lookup(manifest.parsed(read_json), "name")
            return f"{plugin if isinstance(plugin, str) and plugin.strip() else name_of(folder)}:"
    above = host.above(folder)
    return _plugin_prefix(fs, host, above) if above else ""


def _is_explicit_only(fs: Snapshot, folder: str) -> bool:
    if not fs.present(folder, ("agents",)):
        return False
    parsed = read_yaml(fs.text(child(folder, HIDING.file)))
    policy = parsed.get("policy") if isinstance(parsed, Pairs) else None
    allowed = policy.get("allow_implicit_invocation") if isinstance(policy, Pairs) else None
    return isinstance(allowed, Scalar) and allowed.typed is False


HIDING = Hiding(
    _is_explicit_only,
    "agents/openai.yaml",
    "set `policy.allow_implicit_invocation: false`",
    "policy:\n  allow_implicit_invocation: false\n",
)


def entry(skill: Skill, host: Host) -> str:
    place = f"file: {host.listed_path(skill.path)}" if skill.path else "built in"
    return f"- {skill.name}: {skill.description}{' ' if skill.description else ''}({place})\n"
