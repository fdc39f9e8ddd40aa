"""The names that a move brings into being, and which of them a clone on another system could not hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.analysis.projects.project import Project
from agentreads.files.paths import chain, parent, relative
from agentreads.files.portable_names import twins, unfit_for_windows
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import folded
from agentreads.model.finding import Move
from agentreads.text.wording import excerpt


def new_entries(fs: Snapshot, path: str) -> list[str]:
    """The path and the folders above it, outermost first, as far as they do not exist yet."""
    return [step for step in chain(None, path) if not fs.entry(step).exists]


def unfit_names(fs: Snapshot, path: str) -> Iterator[str]:
    """A sentence for each."""
    for step in new_entries(fs, path):
        name = relative(step, parent(step))  # As it was typed: on Windows, the path has a stand-in for a colon.
        if why := unfit_for_windows(name):
            yield f"A clone on Windows could not hold {excerpt(name)}: {why}."


def twin_names(fs: Snapshot, project: Project, path: str, moves: Sequence[Move]) -> Iterator[str]:
    """A sentence for each neighbour, old or new, whose name differs only in case or in how an accent is encoded."""
    for twin in staying_twins(fs, path, moves):
        yield f"{project.site.short(twin)} already exists: on Windows and macOS that is one name."
    for step in new_entries(fs, path):
        near = (move.new for move in moves if folded(move.new).startswith(folded(step)))
        for other in sorted({other for new in near for other in new_entries(fs, new)} - {step}):
            if parent(other) == parent(step) and folded(other) == folded(step):
                first, second = map(project.site.short, sorted((step, other)))
                yield f"On Windows and macOS, {first} and {second} are one name."


def staying_twins(fs: Snapshot, path: str, moves: Sequence[Move]) -> list[str]:
    found = [twin for step in new_entries(fs, path)[:1] for twin in twins(fs, step)]
    return [twin for twin in found if all(twin != move.old for move in moves)]
