"""Checking a few files again in a draft, at a cost that does not grow with the number of other skills."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from agentreads.analysis.launches.jobs import Job, Launched, Siblings, check_gaps, launch_loads, run_job, sibling_skills
from agentreads.analysis.launches.publishing import Published, published_loads
from agentreads.analysis.launches.running import CheckResult, check_load, check_skills
from agentreads.analysis.per_file.unloaded import supposed_results
from agentreads.analysis.projects.project import Project
from agentreads.files.snapshot import Snapshot
from agentreads.model.skill import SkillSet
from agentreads.model.subagent import NO_SUBAGENTS
from agentreads.rules.rule import Site


def results_about(
    fs: Snapshot, project: Project, jobs: Iterable[Job], paths: Collection[str], codes: frozenset[str] | None = None
) -> list[CheckResult]:
    """All that these jobs have on the files at these real paths, and some on others. `codes` spares other rules."""
    site = project.site if codes is None else project.site._replace(only=codes, about=frozenset(paths))
    found = [result for job in dict.fromkeys(jobs) for result in _narrowed(fs, project, site, job, paths)]
    unread = set(paths).difference(*(result.read for result in found))  # An editor checks these all the same.
    return [*dict.fromkeys(found), *supposed_results(fs, project, site, sorted(unread), found)]


def _narrowed(fs: Snapshot, project: Project, site: Site, job: Job, paths: Collection[str]) -> Iterator[CheckResult]:
    def only_ours(skills: SkillSet) -> SkillSet:
        sources = ((skill, skill.reading and skill.reading.source) for skill in skills.skills)
        return skills._replace(skills=tuple(skill for skill, source in sources if source and source.path in paths))

    if isinstance(job, Launched | Published):
        loads = launch_loads if isinstance(job, Launched) else published_loads
        for agent, load in loads(fs, project, job.folder):
            has_subagent = any(each.source and each.source.path in paths for each in load.subagents.all)
            if not has_subagent:  # A subagent is judged by all skills.
                load = load._replace(skills=only_ours(load.skills), subagents=NO_SUBAGENTS)
            yield from check_load(fs, site, agent, load)
        if isinstance(job, Launched):
            yield from check_gaps(fs, project, site, job.folder)
    elif isinstance(job, Siblings):
        for agent, skills in sibling_skills(fs, project, job):
            yield check_skills(fs, site, agent, only_ours(skills))
    else:
        yield from run_job(fs, project, job)
