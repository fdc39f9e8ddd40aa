"""Finding skills, and settling which one gets a name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from agentreads.files.disk import Kind, ReadError
from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Skills
from agentreads.model.skill import (
    SKILL_FILE,
    Effect,
    Reading,
    Skill,
    SkillDefect,
    SkillDefectKind,
    SkillRoot,
    SkillSet,
    SkillStatus,
)

SKILL_NAMES = (SKILL_FILE,)
_MAX_DEPTH = 100


def folder_name(path: str) -> str:
    return name_of(parent(path))


def unreadable_skill(fs: Snapshot, path: str) -> Reading:
    """`path` is a SKILL.md that cannot be read, or a broken link in the place of a skill's folder."""
    found = fs.read(path)
    reason = found if isinstance(found, ReadError) else ReadError.FAILED
    name = folder_name(path) if name_of(path) == SKILL_FILE else name_of(path)
    return Reading(path, None, name, defects=(SkillDefect(SkillDefectKind.UNREADABLE, Effect.SKIPPED, reason.value),))


def skill_files(
    fs: Snapshot, root: str, depths: range, *, enters: Callable[[str], bool], nests: bool = True
) -> list[str]:
    """The SKILL.md files at these depths below a root, depth first and in byte order, following links.

    Broken links that stand where a skill's folder or the root should are in the list too, as is the SKILL.md
    that a folder which we may not search could hold.
    Without `nests`, a folder that holds a SKILL.md is not searched further.
    """
    found: list[str] = []
    ancestors: list[str] = []
    visits: dict[str, int] = {}

    def visit(folder: str, depth: int) -> None:
        entry = fs.entry(folder)
        if entry.is_link and not entry.exists and depth <= 1:
            found.append(folder)
        # A few visits show that links double a skill. More would let links that multiply run on for ever.
        visits[entry.real] = visits.get(entry.real, 0) + 1
        if not entry.is_folder or entry.real in ancestors or visits[entry.real] > 4:
            return
        if depth in depths and fs.present(folder, SKILL_NAMES):
            found.append(path := child(folder, SKILL_FILE))
            if not nests and fs.entry(path).is_file:
                return
        elif depth in depths and fs.entry(path := child(folder, SKILL_FILE)).kind is Kind.LOCKED:
            found.append(path)
        if depth < min(depths.stop - 1, _MAX_DEPTH):
            ancestors.append(entry.real)
            names = [name for name, kind in fs.names(folder).items() if kind in (Kind.FOLDER, Kind.LINK)]
            for name in sorted(names, key=_bytes):
                if name != SKILL_FILE and enters(below := child(folder, name)):
                    visit(below, depth + 1)
            ancestors.pop()

    visit(root, 0)
    return found


def _bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogateescape")


@cache
def _first_parts(relatives: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([relative.partition("/")[0] for relative in relatives])


def existing_roots(fs: Snapshot, folder: str, relatives: tuple[str, ...]) -> tuple[SkillRoot, ...]:
    """Those of a project folder's roots that are there. Leaving out the rest lets launches share one result."""
    firsts = fs.present(folder, _first_parts(relatives))
    if not firsts:
        return ()
    paths = [child(folder, relative) for relative in relatives if relative.partition("/")[0] in firsts]
    return tuple([SkillRoot(path) for path in paths if (entry := fs.entry(path)).is_folder or entry.is_link])


@cached
def roots_upwards(fs: Snapshot, top: str, folder: str, relatives: tuple[str, ...]) -> tuple[SkillRoot, ...]:
    """The roots that are there, from `folder` up to `top`."""
    above = parent(folder)
    outer = () if folder in (top, above) else roots_upwards(fs, top, above, relatives)
    return existing_roots(fs, folder, relatives) + outer


def as_found(reading: Reading, root: SkillRoot | None) -> Skill:
    """A skill before any other has had its say."""
    if reading.is_skipped:
        status = SkillStatus.SKIPPED
    else:
        status = SkillStatus.HIDDEN if reading.is_hidden else SkillStatus.LISTED
    return Skill(reading.name, reading.description, status, reading, root)


def first_name_wins(skills: Iterable[Skill], claims: tuple[SkillStatus, ...]) -> list[Skill]:
    """Among the skills whose status is in `claims`, each that comes after its namesake is shadowed."""
    skills = list(skills)
    if len({skill.name for skill in skills}) == len(skills):
        return skills
    winners: dict[str, Skill] = {}
    settled = []
    for skill in skills:
        if skill.status in claims and (winner := winners.setdefault(skill.name, skill)) is not skill:
            skill = skill._replace(status=SkillStatus.SHADOWED, winner=winner)
        settled.append(skill)
    return settled


def as_if_installed(fs: Snapshot, skills: Skills, folder: str, paths: Iterable[str]) -> SkillSet:
    """Skills that lie in no root, as an agent would read them if their folder were one. No budget applies."""
    root = SkillRoot(folder)
    found = [as_found(skills.read(fs, path), root) for path in paths]
    if skills.names_are_unique:
        found = first_name_wins(found, (SkillStatus.LISTED, SkillStatus.HIDDEN))
    return SkillSet(tuple(found))


def body_of(reading: Reading) -> str:
    return reading.source.text[reading.body_start :] if reading.source else ""
