"""The other skills that a new name, or a moved folder, could get in the way of."""

from __future__ import annotations

from agentreads.agents import AGENTS
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, chain, child, is_inside, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import folder_name
from agentreads.model.skill import SKILL_FILE
from agentreads.rules.subjects import SkillText
from agentreads.syntax.frontmatter import Frontmatter

_ROOTS = tuple(dict.fromkeys(root for agent in AGENTS if agent.skills for root in agent.skills.roots))


def is_name_taken(fs: Snapshot, root: str, skill: SkillText, name: str) -> bool:
    """By a skill beside this one, or in a root that some agent searches together with this skill's."""
    return any(real != skill.path for real in _by_name(fs, root, parent(parent(skill.found_as))).get(name, ()))


def is_linked_to(fs: Snapshot, root: str, skill: SkillText) -> bool:
    """Whether some agent finds it through a link that moving its folder would break."""
    paths = (path for folder in _all_roots(root, parent(skill.path)) for path in _skills_in(fs, folder))
    links = (path for path in paths if fs.entry(path).is_link or fs.entry(parent(path)).is_link)
    return any(fs.identity(path) == skill.path for path in links)


def _all_roots(root: str, folder: str) -> list[str]:
    holders = chain(root, folder) if is_inside(folder, root) else [root]
    return [child(holder, name) for holder in holders for name in _ROOTS]


@cached
def _by_name(fs: Snapshot, root: str, folder: str) -> dict[str, list[str]]:
    own = [a.skills.roots for a in AGENTS if a.skills and folder.endswith(tuple(map(_native, a.skills.roots)))]
    together = tuple(_native(name) for roots in own for name in roots)
    found: dict[str, list[str]] = {}
    for each in {folder, *(other for other in _all_roots(root, folder) if other.endswith(together))}:
        for path in _skills_in(fs, each):
            if source := fs.source(path):
                frontmatter = source.parsed(Frontmatter)
                field = frontmatter.field("name")
                found.setdefault((field and frontmatter.meant(field)) or folder_name(path), []).append(source.path)
    return found


def _native(relative: str) -> str:
    return f"/{relative}".replace("/", SEP)


def _skills_in(fs: Snapshot, folder: str) -> list[str]:
    return [child(folder, f"{name}/{SKILL_FILE}") for name in fs.names(folder)]
