"""Sharing a large check among the machine's cores. Each worker is a fork, so it starts with all that is known."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from agentreads.analysis.project import Project
from agentreads.analysis.units import Launched, Siblings, Unit, unit_notes
from agentreads.files.snapshot import Snapshot
from agentreads.rules.running import Notes

# In launches and skills. Starting the workers costs about as much as three batches.
_BATCH = 25
_BATCHES_WORTH_SHARING = 6
_MAX_WORKERS = 8

_work: Callable[[list[Unit]], list[Notes]]  # Set before the fork, since a snapshot is too large to send.


def notes_of(fs: Snapshot, project: Project, units: Iterable[Unit], on_step: Callable[[], None]) -> list[Notes]:
    """Workers take batches while `units` is still being produced."""
    global _work
    seen: set[Notes] = set()

    def new_notes(batch: list[Unit]) -> list[Notes]:
        for unit in batch:
            if isinstance(unit, Launched):
                fs.names(unit.folder)  # One listing answers the dozen questions that the agents will ask.
        found = dict.fromkeys([notes for unit in batch for notes in unit_notes(fs, project, unit) if notes not in seen])
        seen.update(found)
        return list(found)

    batches = _batched(units)
    first = [batch for _, batch in zip(range(_BATCHES_WORTH_SHARING), batches, strict=False)]
    results: Iterable[list[Notes]] | None = None
    if len(first) == _BATCHES_WORTH_SHARING and _cores() > 1:
        _work = lambda batch: _combined(new_notes(batch))  # noqa: E731
        results = _in_workers(chain(first, batches))
    found: list[Notes] = []
    for result in results or map(new_notes, chain(first, batches)):
        found += result
        for path in {note.problem.path for notes in result for note in notes.notes}:
            fs.read(path)  # The report will quote it, and now we would only be waiting.
        on_step()
    return found


def _batched(units: Iterable[Unit]) -> Iterator[list[Unit]]:
    """Skills stay with the launch before them, which has read them already."""
    batch: list[Unit] = []
    weight = 0
    for unit in units:
        if weight >= _BATCH and (isinstance(unit, Launched) or weight >= 2 * _BATCH):
            yield batch
            batch, weight = [], 0
        batch.append(unit)
        weight += len(unit.paths) if isinstance(unit, Siblings) else 1
    if batch:
        yield batch


def _cores() -> int:
    """Windows cannot fork, and on macOS it is not safe."""
    return min(_MAX_WORKERS, len(os.sched_getaffinity(0))) if sys.platform == "linux" else 1


def _in_workers(batches: Iterable[list[Unit]]) -> Iterator[list[Notes]] | None:
    """None, with no batch taken, where the system gives no processes or semaphores."""
    from concurrent.futures import ProcessPoolExecutor  # Slow to import.
    from multiprocessing import get_context

    try:
        pool = ProcessPoolExecutor(_cores(), get_context("fork"), _leave_interrupts_to_the_parent)
        pool.submit(int)
    except (OSError, NotImplementedError):
        return None

    def results() -> Iterator[list[Notes]]:
        try:
            yield from pool.map(_run_batch, batches)
        finally:
            pool.shutdown(cancel_futures=True)

    return results()


def _leave_interrupts_to_the_parent() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run_batch(batch: list[Unit]) -> list[Notes]:
    return _work(batch)


def _combined(found: list[Notes]) -> list[Notes]:
    """One record an agent is far cheaper to send than hundreds."""
    by_agent: dict[str, list[Notes]] = {}
    for notes in found:
        by_agent.setdefault(notes.agent, []).append(notes)
    return [
        Notes(
            agent,
            tuple({id(note): note for notes in own for note in notes.notes}.values()),
            tuple({path for notes in own for path in notes.read}),
            tuple({place for notes in own for place in notes.working}),
            tuple({lead for notes in own for lead in notes.leads}),
        )
        for agent, own in by_agent.items()
    ]
