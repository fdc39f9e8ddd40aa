"""Sharing a large check among the machine's cores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from agentreads.analysis.forks import cores, forked
from agentreads.analysis.internal_errors import InternalError, collect, collected, report_internal_error
from agentreads.analysis.jobs import Job, Launched, Siblings, run_job
from agentreads.analysis.project import Project
from agentreads.analysis.publishing import Published
from agentreads.analysis.running import CheckResult
from agentreads.files.snapshot import Snapshot

_BATCH = 25  # In launches and skills.
_BATCHES_WORTH_A_WORKER = 2
_MAX_WORKERS = 8


def run_jobs(fs: Snapshot, project: Project, jobs: Iterable[Job], on_step: Callable[[], None]) -> list[CheckResult]:
    """This process takes a share too, and that of any worker that fails."""

    def work(share: list[list[Job]], on_batch: Callable[[], None]) -> list[CheckResult]:
        found: dict[CheckResult, None] = {}
        for batch in share:
            found |= dict.fromkeys([result for job in batch for result in _guarded(fs, project, job)])
            on_batch()
        return list(found)

    def work_apart(share: list[list[Job]]) -> tuple[list[CheckResult], list[InternalError]]:
        return _combined(work(share, lambda: None)), collected()

    batches = list(_batched(jobs))
    count = max(1, min(cores(), _MAX_WORKERS, len(batches) // _BATCHES_WORTH_A_WORKER))
    own, *shares = (batches[first::count] for first in range(count))
    awaited = [forked(partial(work_apart, share)) for share in shares]
    found = work(own, on_step)
    for share, wait in zip(shares, awaited, strict=True):
        result, errors = wait() or (work(share, on_step), [])
        found += result
        collect(errors)
    return found


def _guarded(fs: Snapshot, project: Project, job: Job) -> Iterable[CheckResult]:
    try:
        return run_job(fs, project, job)
    except Exception as error:
        report_internal_error("the rules", error)
        return ()


def _batched(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    """Skills stay with the launch before them, which has read them already."""
    batch: list[Job] = []
    weight = 0
    for job in jobs:
        if weight >= _BATCH and (isinstance(job, Launched | Published) or weight >= 2 * _BATCH):
            yield batch
            batch, weight = [], 0
        batch.append(job)
        weight += len(job.paths) if isinstance(job, Siblings) else 1
    if batch:
        yield batch


def _combined(found: list[CheckResult]) -> list[CheckResult]:
    """One record an agent is far cheaper to send than hundreds."""
    by_agent: dict[str, list[CheckResult]] = {}
    for result in found:
        by_agent.setdefault(result.agent, []).append(result)
    return [
        CheckResult(
            agent,
            tuple({id(violation): violation for result in own for violation in result.violations}.values()),
            tuple({path for result in own for path in result.read}),
            tuple({place for result in own for place in result.working}),
            tuple({lead for result in own for lead in result.leads}),
        )
        for agent, own in by_agent.items()
    ]
