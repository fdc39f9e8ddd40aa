"""Fixing and checking again, in memory, until no fix is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.check import Report, Target, check, projects_of
from agentreads.analysis.fixing import compatible_fixes, first_fix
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
    refused: dict[str, str]  # Why a file does not get a fix that is on offer.


def fix(
    start: Draft, targets: Sequence[Target], flags: Settings, wishes: Wishes, on_step: Callable[[], None] | None = None
) -> Fixed:
    """Raises SettingsError."""
    before = check(start, targets, flags, on_step)
    unsettled: frozenset[str] = frozenset()
    while True:  # It starts again, without them, whenever some files prove never to settle.
        draft, report = start, before
        counts: Counter[str] = Counter()
        changed_in: list[set[str]] = []  # The files of each round.
        states: dict[object, int] = {}
        scope = _Scope(draft, targets, flags, report, unsettled)
        while fixes := _next_round(report, wishes, scope.allows):
            state = (draft.moves, frozenset((path, hash(data)) for path, data in draft.contents.items()))
            if state in states or len(changed_in) == MAX_ROUNDS:
                unsettled = unsettled.union(*changed_in[states.get(state, -1) :])
                break
            states[state] = len(changed_in)
            changed_in.append({draft.origin(path) or path for each in fixes for path in _paths(each)})
            counts.update(draft.origin(path) or path for each in fixes for path in {e.path for e in each.edits})
            draft = applied(draft, fixes)
            report = check(draft, moved(draft, targets), flags, on_step)
            scope = _Scope(draft, moved(draft, targets), flags, report, unsettled)
        else:
            sources = (source for path in counts if (source := start.source(path)))
            originals = {s.path: s.data for s in sources if s.data != draft.contents[s.path]}
            refused = dict(refusal for _, each in _wished(report, wishes) for refusal in scope.refusals(each))
            return Fixed(draft, before, report, originals, counts, refused)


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


def _paths(each: Fix) -> list[str]:
    return [*(edit.path for edit in each.edits), *(move.old for move in each.moves)]


def _next_round(report: Report, wishes: Wishes, is_allowed: Callable[[Fix], bool]) -> list[Fix]:
    findings = (finding._replace(fixes=(each,)) for finding, each in _wished(report, wishes) if is_allowed(each))
    return compatible_fixes(findings, unsafe=wishes.unsafe)


def _wished(report: Report, wishes: Wishes) -> Iterator[tuple[Finding, Fix]]:
    """A lesser fix never steps in for a first one that is out of reach: backticks would bury a real import."""
    for finding in report.findings:
        each = first_fix(finding, unsafe=wishes.unsafe) if wishes.hints or finding.severity > Severity.HINT else None
        if each and (not wishes.only_file or (not each.moves and set(_paths(each)) == {wishes.only_file})):
            yield finding, each


class _Scope:
    """What may change: the paths asked about and what they import, but nothing outside their projects."""

    def __init__(
        self, draft: Draft, targets: Sequence[Target], flags: Settings, report: Report, unsettled: frozenset[str]
    ) -> None:
        self.draft = draft
        self.projects = list(projects_of(draft, targets, flags))
        self.named = {path for target in targets for path in (target.path, draft.identity(target.path))}
        self.checked = report.read | {finding.path for finding in report.findings}
        self.unsettled = unsettled

    def allows(self, each: Fix) -> bool:
        return not any(self.refusals(each))

    def refusals(self, each: Fix) -> Iterator[tuple[str, str]]:
        """Each path that the fix may not change, and why."""
        draft = self.draft
        for path in _paths(each):
            if draft.origin(path) in self.unsettled:
                yield path, "its fixes do not come to an end"
            elif not self._is_ours(path) or not (path in self.checked or self._is_named(path)):
                yield path, "it is not among the paths to fix"
        for edit in each.edits:
            source = draft.source(edit.path)
            if source is None or source.path != edit.path or not is_editable(source):
                yield edit.path, "it is not a UTF-8 file of a size that can be edited"
        for old, new in each.moves:
            if name_of(new) in draft.names(parent(new)):
                yield old, f"the name {name_of(new)} is taken"

    def _is_named(self, path: str) -> bool:
        return any(is_inside(path, named) for named in self.named)

    def _is_ours(self, path: str) -> bool:
        if f"{SEP}.git{SEP}" in path:
            return False
        own = (project for project in self.projects if is_inside(path, project.root))
        return path in self.named or any(not project.excludes(self.draft, path) for project in own)
