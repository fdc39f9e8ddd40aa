"""Where Cursor finds skills, and which of them it offers."""

from __future__ import annotations

from itertools import chain, groupby

from agentreads.agents.cursor import RULES, SKILL_ROOTS, skill_file
from agentreads.agents.cursor.folders import why_not_entered
from agentreads.agents.cursor.globs import ANY_READING
from agentreads.agents.cursor.reader import read_file
from agentreads.agents.cursor.skill_file import fields_of, is_true, strings
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.loading.scopes import placed_globs
from agentreads.loading.skills import as_found, existing_roots, skill_files
from agentreads.model.activation import Scope
from agentreads.model.launch import Host, Launch
from agentreads.model.load import ContextFile
from agentreads.model.skill import SKILL_FILE, Reading, Skill, SkillRoot, SkillSet, SkillStatus
from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.yaml_nodes import Pairs
from agentreads.text.spans import first_line

_BUILT_IN = ".cursor/skills-cursor"
_DEPTHS = range(11)
_SKIPPED = ("node_modules", ".git", ".svn", ".hg", "__pycache__", ".cache", "dist", "build", ".next", ".nuxt")


class _Found(NamedTuple):
    skills: SkillSet
    always: tuple[ContextFile, ...]  # Skills that are rules.


def discover(
    fs: Snapshot, launch: Launch, root: str, folders: dict[str, bool]
) -> tuple[SkillSet, tuple[ContextFile, ...]]:
    home = launch.host.home
    roots = list(existing_roots(fs, root, (RULES, *SKILL_ROOTS)))
    if home:
        roots += [SkillRoot(own.path, True) for own in existing_roots(fs, home, (*SKILL_ROOTS, _BUILT_IN))]
    for folder in folders:
        nested = existing_roots(fs, folder, SKILL_ROOTS) if folder != root else ()
        roots += [own for own in nested if not why_not_entered(fs, root, home, own.path)]
    skill_set, always = _found(fs, root, home, tuple(roots))
    touched = [touch.file for touch in launch.touches if touch.file]
    woken = {i for i, s in enumerate(skill_set.skills) for path in touched if s.scope and s.scope.matches(fs, path)}
    if woken:
        skills = enumerate(skill_set.skills)
        skill_set = SkillSet(tuple([s._replace(status=SkillStatus.LISTED) if i in woken else s for i, s in skills]))
    return skill_set, always


@cached
def _found(fs: Snapshot, root: str, home: str | None, roots: tuple[SkillRoot, ...]) -> _Found:
    """Only the roots of one folder bear on one another, so launches share each folder's part."""
    groups = [tuple(own) for _, own in groupby(roots, _holder)]
    if len(groups) > len(set(map(_holder, roots))):  # The home lies on the way.
        groups = [roots]
    parts = [_found_together(fs, root, home, group) for group in groups]
    skills = tuple(chain.from_iterable(part.skills.skills for part in parts))
    return _Found(SkillSet(skills), tuple(chain.from_iterable(part.always for part in parts)))


def _holder(root: SkillRoot) -> str:
    return parent(parent(root.path))


@cached
def _found_together(fs: Snapshot, root: str, home: str | None, roots: tuple[SkillRoot, ...]) -> _Found:
    skills: list[Skill] = []
    always: list[ContextFile] = []
    winners: dict[tuple[str, str], Skill] = {}
    for own in roots:
        holder = _holder(own)
        for path in skill_files(fs, own.path, _DEPTHS, enters=_enters):
            if name_of(own.path) == name_of(RULES) and name_of(path) != SKILL_FILE:
                continue  # A broken link there is a rule's.
            reading = skill_file.read(fs, path)
            skill, fields = as_found(reading, own), fields_of(reading)
            real = fs.identity(path)
            # Paths that differ only in the agent's folder are one skill.
            key = (holder, relative(path, parent(own.path)))
            if not (is_inside(real, root) or (home and is_inside(real, fs.identity(home)))):
                skill = skill._replace(status=SkillStatus.DISABLED)
            elif reading.source and (winner := winners.setdefault(key, skill)) is not skill:
                skill = skill._replace(status=SkillStatus.SHADOWED, winner=winner)
            elif _is_for_other_surfaces(fields):
                skill = skill._replace(status=SkillStatus.DISABLED)
            elif is_true(fields.get("alwaysApply")):
                always.append(read_file(fs, path, (root,)))
                continue
            elif skill.is_listed and (scope := _scope(reading, fields, tuple(dict.fromkeys((root, holder))))):
                skill = skill._replace(status=SkillStatus.ON_DEMAND, scope=scope)
            skills.append(skill)
    return _Found(SkillSet(tuple(skills)), tuple(always))


def _enters(folder: str) -> bool:
    return name_of(folder) not in _SKIPPED and not folder.endswith(child(".codex", "skills/.system"))


def _is_for_other_surfaces(fields: Pairs) -> bool:
    metadata = fields.get("metadata")
    surfaces = strings(metadata.get("surfaces")) if isinstance(metadata, Pairs) else []
    return bool(surfaces) and "ide" not in surfaces


def _scope(reading: Reading, fields: Pairs, bases: tuple[str, ...]) -> Scope | None:
    source, key = reading.source, "globs" if fields.get("paths") is None else "paths"
    if source is None or not (globs := strings(fields.get(key))):
        return None
    field = source.parsed(Frontmatter).field(key)
    span = field.span if field else first_line(source.text)
    return Scope(source.path, placed_globs(source.text, globs, span, span), ANY_READING, bases)


def entry(skill: Skill, host: Host) -> str:
    """What the client sends. The server's own words are not known."""
    return f"- {host.listed_path(skill.path or '')}: {skill.description}\n"
