"""Where OpenCode looks for skills. Namesakes race: the later root, which usually wins, is taken as the winner."""

from __future__ import annotations

from agentreads.agents.opencode import home_folder
from agentreads.agents.opencode.settings import Settings, expanded
from agentreads.agents.opencode.skill_file import read
from agentreads.files.memo import cached
from agentreads.files.paths import is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import as_found, existing_roots, first_name_wins, skill_files
from agentreads.model.launch import Host, Launch
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.model.skill import Skill, SkillRoot, SkillSet, SkillStatus
from agentreads.syntax.data import locate_json
from agentreads.text.agreement import WHO, S

_OWN = (".opencode/skill", ".opencode/skills")


def discover(
    fs: Snapshot, launch: Launch, walk: tuple[str, ...], settings: Settings, reads_claude: bool
) -> tuple[SkillSet, list[LoaderIssue]]:
    def users(folder: str | None, relatives: tuple[str, ...]) -> list[SkillRoot]:
        return [SkillRoot(root.path, True) for root in existing_roots(fs, folder, relatives)] if folder else []

    host = launch.host
    shared = (".claude/skills", ".agents/skills") if reads_claude else (".agents/skills",)
    others = users(host.home, shared) + [root for folder in walk for root in existing_roots(fs, folder, shared)]
    own = users(home_folder(host), ("skill", "skills"))
    own += [root for folder in walk for root in existing_roots(fs, folder, _OWN)] + users(host.home, _OWN)
    issues = []
    for entry in settings.skill_paths:
        if (written := expanded(host, entry.value)) is None:
            continue
        path, meant = resolve(launch.cwd, written), resolve(parent(entry.file.path), written)
        if fs.entry(path).is_folder:
            if not host.ceiling or any(top and is_inside(path, top) for top in (host.ceiling, host.home)):
                own.append(SkillRoot(path))
        elif fs.entry(meant).is_folder:
            message = f"{WHO} look{S} for this from the working directory, so a start elsewhere loses its skills."
            span = locate_json(entry.file.text, ("skills",), entry.written)
            advice = "Skills in .opencode/skills are found from every subfolder."
            issues.append(LoaderIssue(LoaderIssueKind.TOLERATED_SETTING, entry.file.path, span, message, advice=advice))
    return _skills(fs, settings, tuple(others), tuple(own)), issues


@cached
def _skills(fs: Snapshot, settings: Settings, others: tuple[SkillRoot, ...], own: tuple[SkillRoot, ...]) -> SkillSet:
    by_path = {
        skill.path: skill for root in (*own[::-1], *others[::-1]) for skill in _in_root(fs, root, root in others)
    }
    skills = first_name_wins(
        [*by_path.values(), Skill("customize-opencode", "", SkillStatus.LISTED)], (SkillStatus.LISTED,)
    )
    off = [
        s._replace(status=SkillStatus.DISABLED) if s.is_listed and settings.denies("skill", s.name) else s
        for s in skills
    ]
    return SkillSet(tuple(sorted(off, key=lambda skill: (skill.name.lower(), skill.name.swapcase()))))


@cached
def _in_root(fs: Snapshot, root: SkillRoot, sees_dots: bool) -> tuple[Skill, ...]:
    paths = skill_files(fs, root.path, range(100), enters=lambda folder: sees_dots or name_of(folder)[0] != ".")
    return tuple([as_found(read(fs, path), root) for path in paths])


def entry(skill: Skill, host: Host) -> str:
    location = host.listed_path(skill.path) if skill.path else "<built-in>"
    fields = (("name", skill.name), ("description", skill.description), ("location", location))
    return "  <skill>\n" + "".join(f"    <{tag}>{text}</{tag}>\n" for tag, text in fields) + "  </skill>\n"
