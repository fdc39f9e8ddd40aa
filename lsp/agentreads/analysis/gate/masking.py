"""Whether one fix of a batch may be making up for the harm of another. It may never be applied with that one."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from agentreads.analysis.gate.trial import Comparison, EditedFile, Trial
from agentreads.files.memo import cached
from agentreads.files.paths import chain
from agentreads.files.snapshot import Snapshot
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.records import NamedTuple


class _Route(NamedTuple):
    """One way of a file into the prompt. The paths are real."""

    path: str
    importer: str = ""  # Empty if the agent finds the file by itself.
    offset: int = 0  # Of the token.


class _Kept:
    """Offsets in the text that a file's edits leave alone. By these, a token is the same before and after them."""

    def __init__(self, file: EditedFile, *, is_after: bool) -> None:
        old = [edit.span.end - edit.span.start for edit in file.edits]
        self._lengths = [len(edit.text) for edit in file.edits] if is_after else old
        self._skipped = list(accumulate(self._lengths, initial=0))
        kept = (edit.span.start - gone for edit, gone in zip(file.edits, accumulate(old, initial=0), strict=False))
        self._starts = [start + skipped for start, skipped in zip(kept, self._skipped, strict=False)]

    def offset(self, offset: int) -> int:
        last = bisect_right(self._starts, offset) - 1
        if last < 0:
            return offset
        return max(offset - self._lengths[last], self._starts[last]) - self._skipped[last]


def may_mask(trial: Trial) -> bool:
    changed = [each for each in trial.comparisons if each.is_reached]
    freed = sum(file.freed for file in trial.edited)
    if any(_hides_a_file(each) or _needs_the_room(each.after, freed) for each in changed) or _reroutes(trial, changed):
        return True
    return any(_frees_a_name(trial, each) for each in trial.distinct_in_skills)


def _needs_the_room(load: Load, freed: int) -> bool:
    """The text fits a limit now, and would not without what was freed."""
    return freed > 0 and any(0 <= usage.limit - usage.used < freed for usage in load.usages)


def _hides_a_file(each: Comparison) -> bool:
    gone = each.had.keys() - {subject for subject, gets in each.gets.items() if gets.arrives}
    return any(each.had[subject].arrives for subject in gone)


def _reroutes(trial: Trial, changed: list[Comparison]) -> bool:
    """A file loses one way into the prompt, and gains another."""
    old = {file.before.path: _Kept(file, is_after=False) for file in trial.edited}
    new = {file.after.path: _Kept(file, is_after=True) for file in trial.edited}
    moved = trial.after.destination
    for each in changed:
        had, gets = _routes(trial.before, each.before, old), _routes(trial.after, each.after, new)
        if trial.after.moves:
            had = {_Route(moved(path), importer and moved(importer), offset) for path, importer, offset in had}
        if not {route.path for route in had - gets}.isdisjoint(route.path for route in gets - had):
            return True
    return False


def _routes(fs: Snapshot, load: Load, edited: dict[str, _Kept]) -> set[_Route]:
    routes = (route for file in load.files for route in _routes_from(fs, file))
    return {r._replace(offset=edited[r.importer].offset(r.offset)) if r.importer in edited else r for r in routes}


@cached
def _routes_from(fs: Snapshot, file: ContextFile) -> frozenset[_Route]:
    if not file.document or not (file.blocks or file.outcome is FileOutcome.ON_DEMAND):
        return frozenset()
    imports = (
        _Route(item.document.source.path, document.source.path, item.token.span.start)
        for document, _ in file.document.tree()
        for item in document.imports
        if item.document
    )
    return frozenset((_Route(file.real), *imports))


def _frees_a_name(trial: Trial, each: Comparison) -> bool:
    """A skill or a subagent gives up a name that another then has, which is new or changed too."""
    names, after = _names(each.after), trial.after
    had = {after.destination(path): name for path, name in _names(each.before).items()}
    changed = {*map(after.destination, after.contents), *(new for _, new in after.moves)}
    given_up = {name for path, name in had.items() if names.get(path) != name}
    holders = (path for path, name in names.items() if name in given_up)
    return any(
        had.get(path) != names[path] or not changed.isdisjoint(chain(None, after.identity(path))) for path in holders
    )


def _names(load: Load) -> dict[str, str]:
    """Of those that are skipped too, which a fix may bring in."""
    skills = {skill.path: skill.name for skill in load.skills.skills if skill.path}
    return skills | {each.source.path: each.name for each in load.subagents.all if each.source}
