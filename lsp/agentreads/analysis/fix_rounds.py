"""Fixing and checking again, in memory, until no fix is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.check import Report, Target, check, projects_of
from agentreads.analysis.fixing import compatible_fixes
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft
from agentreads.files.paths import SEP, is_inside, name_of, parent
from agentreads.files.splice import is_editable, spliced
from agentreads.model.finding import Finding, Fix, Severity
from agentreads.text.spans import Edit

MAX_ROUNDS = 100


class Wishes(NamedTuple):
    unsafe: bool = False
    hints: bool = False
    only_file: str | None = None  # No other file changes, and none moves.


class Fixed(NamedTuple):
    """Files are named by their paths before the moves."""

    draft: Draft
    before: Report
    after: Report
    originals: dict[str, bytes]  # Of each file that is edited.
    counts: Counter[str]  # The fixes that edit each file.
    unsettled: frozenset[str]  # Left as they were, because their fixes never come to an end.


def fix(
    start: Draft, targets: Sequence[Target], flags: Settings, wishes: Wishes, on_step: Callable[[], None] | None = None
) -> Fixed:
    """Raises SettingsError."""
    before = check(start, targets, flags, on_step)
    unsettled: frozenset[str] = frozenset()
    while True:
        draft, report = start, before
        counts: Counter[str] = Counter()
        changed_in: list[set[str]] = []  # The files of each round.
        states: dict[object, int] = {}
        while fixes := _next_round(draft, moved(draft, targets), flags, report, wishes, unsettled):
            state = (draft.moves, frozenset((path, hash(data)) for path, data in draft.contents.items()))
            if state in states or len(changed_in) == MAX_ROUNDS:
                unsettled = unsettled.union(*changed_in[states.get(state, -1) :])
                break
            states[state] = len(changed_in)
            changed_in.append({path for each in fixes for path in _origins(draft, each)})
            counts.update(draft.origin(path) or path for each in fixes for path in {e.path for e in each.edits})
            draft = applied(draft, fixes)
            report = check(draft, moved(draft, targets), flags, on_step)
        else:
            sources = (source for path in counts if (source := start.source(path)))
            originals = {s.path: s.data for s in sources if s.data != draft.contents[s.path]}
            return Fixed(draft, before, report, originals, counts, unsettled)


def moved(draft: Draft, targets: Sequence[Target]) -> list[Target]:
    return [target._replace(path=draft.destination(target.path)) for target in targets]


def applied(draft: Draft, fixes: Sequence[Fix]) -> Draft:
    """The fixes must be compatible."""
    by_path: dict[str, list[Edit]] = {}
    for edit in (edit for each in fixes for edit in each.edits):
        by_path.setdefault(edit.path, []).append(edit)
    contents = dict(draft.contents)
    for path, edits in by_path.items():
        if source := draft.source(path):
            contents[draft.origin(path) or path] = spliced(source, edits)
    return Draft(contents, (*draft.moves, *(move for each in fixes for move in each.moves)))


def _origins(draft: Draft, each: Fix) -> Iterator[str]:
    for path in (*(edit.path for edit in each.edits), *(move.old for move in each.moves)):
        yield draft.origin(path) or path


def _next_round(
    draft: Draft, targets: list[Target], flags: Settings, report: Report, wishes: Wishes, unsettled: frozenset[str]
) -> list[Fix]:
    scope = _Scope(draft, targets, flags, report)

    def is_wanted(each: Fix) -> bool:
        if wishes.only_file and (each.moves or any(edit.path != wishes.only_file for edit in each.edits)):
            return False
        return unsettled.isdisjoint(_origins(draft, each)) and scope.allows(each)

    def narrowed(finding: Finding) -> Finding:
        """A lesser fix never steps in for a best one that is out of reach: backticks would bury a real import."""
        eligible = tuple(each for each in finding.fixes if each.is_safe or wishes.unsafe)[:1]
        return finding._replace(fixes=tuple(filter(is_wanted, eligible)))

    findings = (f for f in report.findings if f.fixes and (wishes.hints or f.severity > Severity.HINT))
    return compatible_fixes(map(narrowed, findings), unsafe=wishes.unsafe)


class _Scope:
    """What may change: the paths asked about and what they import, but nothing outside their projects."""

    def __init__(self, draft: Draft, targets: list[Target], flags: Settings, report: Report) -> None:
        self.draft = draft
        self.projects = list(projects_of(draft, targets, flags))
        self.named = [path for target in targets for path in (target.path, draft.identity(target.path))]
        self.checked = report.read | {finding.path for finding in report.findings}

    def allows(self, each: Fix) -> bool:
        return all(self._may_edit(edit.path) for edit in each.edits) and all(self._may_move(*m) for m in each.moves)

    def _may_edit(self, path: str) -> bool:
        source = self.draft.source(path)
        if source is None or source.path != path or not is_editable(source):
            return False
        return self._is_ours(path) and (path in self.checked or self._is_named(path))

    def _may_move(self, old: str, new: str) -> bool:
        is_taken = name_of(new) in self.draft.names(parent(new))
        return not is_taken and self._is_ours(old) and self._is_named(old)

    def _is_named(self, path: str) -> bool:
        return any(is_inside(path, named) for named in self.named)

    def _is_ours(self, path: str) -> bool:
        if f"{SEP}.git{SEP}" in path:
            return False
        own = (project for project in self.projects if is_inside(path, project.root))
        return path in self.named or any(not project.excludes(self.draft, path) for project in own)
