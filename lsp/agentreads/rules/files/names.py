"""Which of the agents' names for a team's instructions and skills a folder has."""

from __future__ import annotations

from agentreads.authoring.file_names import is_shared
from agentreads.files.memo import cached
from agentreads.files.paths import child
from agentreads.files.snapshot import Snapshot
from agentreads.rules.rule import Site


@cached
def _marks(fs: Snapshot, site: Site) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    """The context names, the skill roots, and the first part of each."""
    names = {name for agent in site.known for name in agent.context_names if is_shared(name)}
    roots = sorted({root for agent in site.known if agent.skills for root in agent.skills.roots})
    firsts = sorted({mark.partition("/")[0] for mark in (*names, *roots)})
    return tuple(sorted(names, key=lambda name: (name[0] == ".", name))), tuple(roots), tuple(firsts)


@cached
def shared_names(fs: Snapshot, site: Site, folder: str) -> tuple[str, ...]:
    names, _, firsts = _marks(fs, site)
    return tuple([name for name in _begun(fs, folder, names, firsts) if fs.entry(child(folder, name)).is_file])


@cached
def skill_roots(fs: Snapshot, site: Site, folder: str) -> tuple[str, ...]:
    _, roots, firsts = _marks(fs, site)
    return tuple([root for root in _begun(fs, folder, roots, firsts) if fs.entry(child(folder, root)).is_folder])


def _begun(fs: Snapshot, folder: str, marks: tuple[str, ...], firsts: tuple[str, ...]) -> list[str]:
    present = fs.present(folder, firsts)
    return [mark for mark in marks if mark.partition("/")[0] in present]
