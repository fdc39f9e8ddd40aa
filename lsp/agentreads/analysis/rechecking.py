"""Checking a few files again in a draft, at a cost that does not grow with the number of other skills."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from agentreads.analysis.project import Project
from agentreads.analysis.publishing import Published, published_loads
from agentreads.analysis.readers import read_alone
from agentreads.analysis.running import Notes, load_notes, skill_notes, tree_notes
from agentreads.analysis.units import Launched, Siblings, Unit, gap_notes, launch_loads, sibling_skills, unit_notes
from agentreads.files.snapshot import Snapshot
from agentreads.model.skill import SkillSet
from agentreads.model.subagent import NO_SUBAGENTS
from agentreads.rules.rule import Site


def notes_about(
    fs: Snapshot, project: Project, units: Iterable[Unit], paths: Collection[str], codes: frozenset[str] | None = None
) -> list[Notes]:
    """All that these units have on the files at these real paths, and some on others. `codes` spares other rules."""
    site = project.site if codes is None else project.site._replace(only=codes)
    found = [notes for unit in dict.fromkeys(units) for notes in _narrowed(fs, project, site, unit, paths)]
    for path in set(paths).difference(*(notes.read for notes in found)):  # An editor checks it all the same.
        found += [tree_notes(fs, site, agent, top) for agent, top in read_alone(fs, project, path)]
    return list(dict.fromkeys(found))


def _narrowed(fs: Snapshot, project: Project, site: Site, unit: Unit, paths: Collection[str]) -> Iterator[Notes]:
    def only_ours(skills: SkillSet) -> SkillSet:
        sources = ((skill, skill.reading and skill.reading.source) for skill in skills.skills)
        return skills._replace(skills=tuple(skill for skill, source in sources if source and source.path in paths))

    if isinstance(unit, Launched | Published):
        loads = launch_loads if isinstance(unit, Launched) else published_loads
        for agent, load in loads(fs, project, unit.folder):
            has_subagent = any(each.source and each.source.path in paths for each in load.subagents.all)
            if not has_subagent:  # A subagent is judged by all skills.
                load = load._replace(skills=only_ours(load.skills), subagents=NO_SUBAGENTS)
            yield from load_notes(fs, site, agent, load)
        if isinstance(unit, Launched):
            yield from gap_notes(fs, project, unit.folder)
    elif isinstance(unit, Siblings):
        for agent, skills in sibling_skills(fs, project, unit):
            yield skill_notes(fs, site, agent, only_ours(skills))
    else:
        yield from unit_notes(fs, project, unit)
