"""Nothing that git ignores becomes visible to it, and no fix hides a file from it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from agentreads.analysis.arrival.totals import file_arrivals
from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.gate.words import lines_of
from agentreads.files.paths import is_inside
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot

_MAX_MOVED = 5000
_SHORTEST_LINE = 6  # In words. A shorter one, such as a heading, may be in two files by chance.


def exposures(trial: Trial) -> Iterator[Harm]:
    if trial.project.site.is_repository:
        for path in (*_moved_into_sight(trial), *_copied_into_sight(trial)):
            yield Harm(HarmKind.EXPOSURE, f"show git the text of {trial.short(path)}, which it ignores")


def concealments(trial: Trial) -> Iterator[Harm]:
    """A fix that gives a file an ignored name takes it out of the next commit."""
    for old, new in trial.after.moves if trial.project.site.is_repository else ():
        if _is_seen(trial, trial.before, old) and not _is_seen(trial, trial.after, new):
            yield Harm(HarmKind.CONCEALMENT, f"hide {trial.short(old)} from git, which ignores the new name")


def _is_seen(trial: Trial, fs: Snapshot, path: str) -> bool:
    return is_inside(path, trial.project.root) and git_sees(fs, trial.project.root, path)


def _moved_into_sight(trial: Trial) -> Iterator[str]:
    for old, _ in trial.after.moves:
        from agentreads.analysis.references.moving import files_at  # Most fixes move nothing.

        for path in islice(files_at(trial.before, old), _MAX_MOVED):
            if not _is_seen(trial, trial.before, path) and _is_seen(trial, trial.after, trial.after.destination(path)):
                yield path


def _copied_into_sight(trial: Trial) -> Iterator[str]:
    is_moving_text = any(fix.creates for fix in trial.fixes)
    gained: set[str] = set()
    for source in trial.written:
        had = trial.before.text(trial.after.origin(source.path) or source.path)
        new = "\n".join(set(source.text.splitlines()) - set(had.splitlines()))
        gone = "\n".join(set(had.splitlines()) - set(source.text.splitlines()))
        if (lines := lines_of(new) - lines_of(gone)) and _is_seen(trial, trial.after, source.path):
            gained |= lines
    if not gained:
        return
    joined = " | ".join(gained)
    edited = [file.before.path for file in trial.edited]
    # A file that an agent no longer imports has been pasted in.
    dropped = [subject.path for each in trial.comparisons for subject in each.had.keys() - each.gets.keys()]
    loads = ((each.agent, each.before) for each in trial.comparisons)
    read = [subject.path for agent, load in loads for subject in file_arrivals(trial.before, agent, load)]
    for path in dict.fromkeys((*edited, *dropped, *read)):
        if not _is_seen(trial, trial.before, path):
            is_origin = path in dropped or (is_moving_text and path in edited)
            lines = lines_of(trial.before.text(path))
            if any(line in joined for line in lines if is_origin or line.count(" ") + 1 >= _SHORTEST_LINE):
                yield path
