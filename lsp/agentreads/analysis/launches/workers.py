"""Sharing a large check among the machine's cores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TypeVar

from agentreads.analysis.internal_errors import InternalError, collect, collected, report_internal_error
from agentreads.analysis.launches.forks import cores, forked
from agentreads.analysis.launches.jobs import Job, Launched, Siblings, run_job
from agentreads.analysis.launches.publishing import Published
from agentreads.analysis.launches.running import CheckResult
from agentreads.analysis.projects.project import Project
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding

_BATCH = 25  # In launches and skills.
_WORTH_A_WORKER = 2 * _BATCH
_FIXED_FILES_WORTH_A_WORKER = 10
_MAX_WORKERS = 8

Share = TypeVar("Share")
T = TypeVar("T")


def run_jobs(fs: Snapshot, project: Project, jobs: Iterable[Job], on_step: Callable[[], None]) -> list[CheckResult]:
    def work(share: list[list[Job]], on_batch: Callable[[], None]) -> list[CheckResult]:
        found: dict[CheckResult, None] = {}
        for batch in share:
            found |= dict.fromkeys([result for job in batch for result in _guarded(fs, project, job)])
            on_batch()
        return list(found)

    batches = list(_batched(jobs))
    weight = sum(_weight(job) for batch in batches for job in batch)
    count = _worker_count(min(len(batches), weight // _WORTH_A_WORKER))
    shares = [batches[first::count] for first in range(count)]
    return _shared(shares, lambda share: work(share, on_step), lambda share: _combined(work(share, lambda: None)))


def prove_fixes(findings: list[Finding], prove: Callable[[list[Finding]], list[Finding]]) -> list[Finding]:
    """`prove` judges each fix as if it were the only one, so any share gives the same. The order is not kept."""
    fixable = [finding for finding in findings if finding.fixes]
    count = _worker_count(len({finding.path for finding in fixable}) // _FIXED_FILES_WORTH_A_WORKER)
    shares = [fixable[len(fixable) * n // count : len(fixable) * (n + 1) // count] for n in range(count)]
    return [finding for finding in findings if not finding.fixes] + _shared(shares, prove, prove)


def _worker_count(worthwhile: int) -> int:
    return max(1, min(cores(), _MAX_WORKERS, worthwhile))


def _shared(shares: list[Share], here: Callable[[Share], list[T]], apart: Callable[[Share], list[T]]) -> list[T]:
    """This process takes the first share, and that of any worker that fails."""

    def in_worker(share: Share) -> tuple[list[T], list[InternalError]]:
        return apart(share), collected()

    own, *others = shares
    awaited = [forked(partial(in_worker, share)) for share in others]
    found = here(own)
    for share, wait in zip(others, awaited, strict=True):
        more, errors = wait() or (here(share), [])
        found += more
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
    for job in chain.from_iterable(map(_parts, jobs)):
        if weight >= _BATCH and (isinstance(job, Launched | Published) or weight >= 2 * _BATCH):
            yield batch
            batch, weight = [], 0
        batch.append(job)
        weight += _weight(job)
    if batch:
        yield batch


def _weight(job: Job) -> int:
    return len(job.part or job.paths) if isinstance(job, Siblings) else 1


def _parts(job: Job) -> list[Job]:
    """One folder may hold most of a repository's skills."""
    if not isinstance(job, Siblings) or (count := _worker_count(len(job.paths) // _WORTH_A_WORKER)) == 1:
        return [job]
    return [job._replace(part=frozenset(job.paths[first::count])) for first in range(count)]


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
