"""Sharing a large check among the machine's cores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from agentreads.analysis.forks import cores, forked
from agentreads.analysis.internal_errors import InternalError, collect, collected, report_internal_error
from agentreads.analysis.project import Project
from agentreads.analysis.publishing import Published
from agentreads.analysis.running import Notes
from agentreads.analysis.units import Launched, Siblings, Unit, unit_notes
from agentreads.files.snapshot import Snapshot

_BATCH = 25  # In launches and skills.
_BATCHES_WORTH_A_WORKER = 2
_MAX_WORKERS = 8


def notes_of(fs: Snapshot, project: Project, units: Iterable[Unit], on_step: Callable[[], None]) -> list[Notes]:
    """This process takes a share too, and that of any worker that fails."""

    def work(share: list[list[Unit]], on_batch: Callable[[], None]) -> list[Notes]:
        found: dict[Notes, None] = {}
        for batch in share:
            found |= dict.fromkeys([notes for unit in batch for notes in _guarded(fs, project, unit)])
            on_batch()
        return list(found)

    def work_apart(share: list[list[Unit]]) -> tuple[list[Notes], list[InternalError]]:
        return _combined(work(share, lambda: None)), collected()

    batches = list(_batched(units))
    count = max(1, min(cores(), _MAX_WORKERS, len(batches) // _BATCHES_WORTH_A_WORKER))
    own, *shares = (batches[first::count] for first in range(count))
    awaited = [forked(partial(work_apart, share)) for share in shares]
    found = work(own, on_step)
    for share, wait in zip(shares, awaited, strict=True):
        notes, errors = wait() or (work(share, on_step), [])
        found += notes
        collect(errors)
    return found


def _guarded(fs: Snapshot, project: Project, unit: Unit) -> Iterable[Notes]:
    try:
        return unit_notes(fs, project, unit)
    except Exception as error:
        report_internal_error("the rules", error)
        return ()


def _batched(units: Iterable[Unit]) -> Iterator[list[Unit]]:
    """Skills stay with the launch before them, which has read them already."""
    batch: list[Unit] = []
    weight = 0
    for unit in units:
        if weight >= _BATCH and (isinstance(unit, Launched | Published) or weight >= 2 * _BATCH):
            yield batch
            batch, weight = [], 0
        batch.append(unit)
        weight += len(unit.paths) if isinstance(unit, Siblings) else 1
    if batch:
        yield batch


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
