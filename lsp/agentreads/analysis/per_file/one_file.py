"""A job's results for one file, without the search for the files that other files' scopes match."""

from __future__ import annotations

from agentreads.analysis.launches.jobs import Job, Launched, check_gaps, launch_loads, run_job
from agentreads.analysis.launches.running import CheckResult, check_load
from agentreads.analysis.projects.project import Project
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.model.load import ContextFile, FileOutcome, Load


@cached
def run_job_for_file(fs: Snapshot, project: Project, job: Job, real: str) -> tuple[CheckResult, ...]:
    """That search lists the whole repository, which the first diagnostics must not wait for."""
    loads = launch_loads(fs, project, job.folder) if isinstance(job, Launched) else ()
    if not isinstance(job, Launched) or project.site.token_budget or any(_scopes(load, real) for _, load in loads):
        return run_job(fs, project, job)
    own = [result for agent, load in loads for result in check_load(fs, project.site, agent, _unscoped(load))]
    return (*own, *check_gaps(fs, project, project.site, job.folder))


def _waits(file: ContextFile) -> bool:
    return file.outcome is FileOutcome.ON_DEMAND and file.activation.scope is not None


def _scopes(load: Load, real: str) -> bool:
    """Whether the file has a scope, or is imported by a rule that has one."""
    scopes = (*load.extra_globs, *(skill.scope for skill in load.skills.skills if skill.scope))
    rules = (file.document for file in load.folded_files if _waits(file) and file.document)
    return (
        any(scope.path == real for scope in scopes)
        or any(real in run.sources for run in load.runs.values())
        or any(each.source.path == real for rule in rules for each, _ in rule.tree())
    )


def _unscoped(load: Load) -> Load:
    files = tuple([file for file in load.folded_files if not _waits(file)])
    skills = load.skills
    if any(skill.scope for skill in skills.skills):
        skills = skills._replace(skills=tuple([skill._replace(scope=None) for skill in skills.skills]))
    return load._replace(files=files, folded=None, skills=skills, extra_globs=())
