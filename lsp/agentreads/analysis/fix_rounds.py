"""Fixing and checking again, in memory, until no fix is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from agentreads.analysis.check import Report, Target, check
from agentreads.analysis.gate.batches import batches
from agentreads.analysis.gate.fixes import demoted, harmless_together, importers
from agentreads.analysis.gate.harm import Harm
from agentreads.analysis.gate.trial import drafted
from agentreads.analysis.projects.project import Project
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft
from agentreads.files.paths import SEP, is_inside, name_of, parent
from agentreads.files.permissions import is_read_only
from agentreads.files.splice import is_editable
from agentreads.model.finding import Finding, Fix, Severity
from agentreads.records import NamedTuple

JUST_VACATED = "another fix has only just freed that name, so run the fixes once more"
READ_ONLY = "it is read-only"
MAX_ROUNDS = 100


class FixOptions(NamedTuple):
    unsafe: bool = False
    hints: bool = False
    only_file: str | None = None  # No other file changes, and none moves.
    is_for_disk: bool = False  # Then no fix may count on an edit to a file that is read-only.

    @property
    def least(self) -> Severity:
        return Severity.HINT if self.hints else Severity.INFO


class Applied(NamedTuple):
    """One fix that was made. The path is from before the moves, and the line from the round that made it."""

    path: str
    line: int  # From 1.
    code: str
    title: str
    paths: frozenset[str]  # All that it changes.


class Failed(NamedTuple):
    """A fix that was listed as safe, and proved to do harm: by itself, or once others were applied."""

    path: str
    line: int  # From 1, once the others are applied.
    code: str
    title: str
    reason: str


class Fixed(NamedTuple):
    """Files are named by their paths before the moves."""

    draft: Draft
    before: Report
    after: Report
    originals: dict[str, bytes]  # Of each file that is edited.
    created: dict[str, bytes]
    applied: list[Applied]
    refused: dict[str, str]  # Why a file does not get a fix that is on offer.
    failed: list[Failed]


def fix(
    start: Draft,
    targets: Sequence[Target],
    flags: Settings,
    options: FixOptions,
    on_step: Callable[[], None] | None = None,
    fixes_from: Severity = Severity.HINT,
) -> Fixed:
    """As `check --fix` does. Raises SettingsError."""

    def recheck(draft: Draft) -> Report:
        return check(
            draft, moved(draft, targets), flags, on_step, min(fixes_from, options.least), is_fixing=options.unsafe
        )

    return in_rounds(start, recheck, targets, options)


def in_rounds(
    start: Draft,
    recheck: Callable[[Draft], Report],
    targets: Sequence[Target],
    options: FixOptions,
    enough: int | None = None,
) -> Fixed:
    """`recheck` gives findings with proven fixes. After `enough` rounds, the rest is left for another call."""
    before = recheck(start)
    unsettled: frozenset[str] = frozenset()
    while True:  # It starts again, without them, whenever some files prove never to settle.
        draft, report = start, before
        made: list[Applied] = []
        changed_in: list[set[str]] = []  # The files of each round.
        states: dict[object, int] = {}
        limits = _Limits(draft, targets, report, unsettled, options)
        while len(changed_in) != enough and (last := _next_round(draft, report, options, limits.allows)).fixes:
            fixes = last.fixes
            texts = frozenset((path, hash(data)) for path, data in draft.contents.items())
            state = (draft.moves, texts, frozenset(draft.links))
            if state in states or len(changed_in) == MAX_ROUNDS:
                unsettled = unsettled.union(*changed_in[states.get(state, -1) :])
                break
            states[state] = len(changed_in)
            own = [_record(draft, finding, each) for each, finding in fixes.items()]
            made += own
            changed_in.append({path for each in own for path in each.paths})
            draft = applied(draft, list(fixes))
            report = recheck(draft)
            limits = _Limits(draft, moved(draft, targets), report, unsettled, options)
        else:
            report = report if len(changed_in) == enough else last.report
            sources = (source for path in draft.contents if (source := start.source(path)))
            originals = {s.path: s.data for s in sources if s.data != draft.contents[s.path] and not s.is_partial}
            refused = dict(refusal for _, each in _wanted(report, options) for refusal in limits.refusals(each))
            created = {path: data for path, data in draft.contents.items() if not start.entry(path).exists}
            failed = _failed(start, before, draft, report, options)
            return Fixed(draft, before, report, originals, created, made, refused, failed)


def moved(draft: Draft, targets: Sequence[Target]) -> list[Target]:
    return [target._replace(path=draft.destination(target.path)) for target in targets]


def applied(draft: Draft, fixes: Sequence[Fix]) -> Draft:
    """The fixes must be compatible."""
    return draft.then(drafted(draft, fixes))


def _paths(each: Fix) -> list[str]:
    return [*(edit.path for edit in each.edits), *(move.old for move in each.moves), *each.new_paths]


def _record(draft: Draft, finding: Finding, each: Fix) -> Applied:
    first = each.edits[0] if each.edits and not each.moves else None  # A rename is told of the file that it renames.
    path, start = (first.path, first.span.start) if first else (finding.path, 0)
    paths = frozenset(draft.origin(changed) or changed for changed in _paths(each))
    return Applied(draft.origin(path) or path, _line(draft, path, start), finding.code, each.title, paths)


def _line(draft: Draft, path: str, offset: int) -> int:
    source = draft.source(path)
    return source.lines.line_of(offset) + 1 if source else 1


def _failed(start: Draft, before: Report, draft: Draft, after: Report, options: FixOptions) -> list[Failed]:
    """A fix is known by its file, its rule, its title and the text that it is about: its place may have shifted."""
    safe = {(finding.path, finding.code, each.title) for finding, each in _wanted(before, options) if each.is_safe}
    never_safe = Counter(
        (finding.path, finding.code, title, finding.span.of(start.text(finding.path)))
        for finding in before.findings
        for title, _ in _held_back(finding)
    )
    failed = []
    for finding in after.findings:
        path, code = draft.origin(finding.path) or finding.path, finding.code
        for title, reason in _held_back(finding):
            known_as = (path, code, title, finding.span.of(draft.text(finding.path)))
            never_safe[known_as] -= 1
            if (path, code, title) in safe and never_safe[known_as] < 0:
                failed.append(Failed(path, _line(draft, finding.path, finding.span.start), code, title, reason))
    return failed


def _held_back(finding: Finding) -> list[tuple[str, str]]:
    """Titles, each with its reason."""
    return [*finding.withheld, *((each.plain_title, each.cost) for each in finding.fixes[:1] if each.cost)]


class _Round(NamedTuple):
    fixes: dict[Fix, Finding]
    report: Report  # A fix that failed its last trial is no longer safe in it.


def _next_round(draft: Draft, report: Report, options: FixOptions, is_allowed: Callable[[Fix], bool]) -> _Round:
    """Safe fixes go first. What is left out is offered again by the next check, if it is still needed."""
    while offered := {each: finding for finding, each in _wanted(report, options) if is_allowed(each)}:
        batch = batches(sorted(offered, key=lambda each: not each.is_safe))[0]
        chosen, harms = _harmless(draft, report, batch, offered)
        if chosen:
            return _Round(chosen, report)
        for each, found in harms.items():
            report = report._replace(findings=[demoted(finding, each, found) for finding in report.findings])
    return _Round({}, report)


def _harmless(
    draft: Draft, report: Report, batch: list[Fix], offered: dict[Fix, Finding]
) -> tuple[dict[Fix, Finding], dict[Fix, list[Harm]]]:
    """Those to apply, and those that do harm even alone."""
    by_project: dict[Project, list[Fix]] = {}
    for each in batch:
        holders = [project for project in report.projects if is_inside(offered[each].path, project.root)]
        project = max(holders or report.projects, key=lambda project: len(project.root))
        by_project.setdefault(project, []).append(each)
    chosen: dict[Fix, Finding] = {}
    harms: dict[Fix, list[Harm]] = {}
    for project, fixes in by_project.items():
        passed, found = harmless_together(draft, project, fixes, importers(map(offered.__getitem__, fixes)))
        chosen |= {each: offered[each] for each in passed}
        if found:
            harms[fixes[0]] = found
    return chosen, harms


def _wanted(report: Report, options: FixOptions) -> Iterator[tuple[Finding, Fix]]:
    """A lesser fix never steps in for a first one that is out of reach: backticks would bury a real import."""
    for finding in report.findings:
        each = finding.fixes[0] if finding.fixes and finding.severity >= options.least else None
        if each is None or not (each.is_safe or (options.unsafe and not finding.withheld)):
            continue
        if not options.only_file or (not each.moves and set(_paths(each)) == {options.only_file}):
            yield finding, each


class _Limits:
    """What may change: the paths asked about and what they import, but nothing outside their projects."""

    def __init__(
        self, draft: Draft, targets: Sequence[Target], report: Report, unsettled: frozenset[str], options: FixOptions
    ) -> None:
        self.draft = draft
        self.projects = report.projects
        self.named = {path for target in targets for path in (target.path, draft.identity(target.path))}
        self.checked = report.read | {finding.path for finding in report.findings}
        self.unsettled = unsettled
        self.is_for_disk = options.is_for_disk

    def allows(self, each: Fix) -> bool:
        return not any(self.refusals(each))

    def refusals(self, each: Fix) -> Iterator[tuple[str, str]]:
        """Each path that the fix may not change, and why."""
        draft = self.draft
        for path in dict.fromkeys(edit.path for edit in each.edits) if self.is_for_disk else ():
            if is_read_only(draft.origin(path) or path):
                yield path, READ_ONLY
        for path in _paths(each):
            if draft.origin(path) in self.unsettled:
                yield path, "its fixes do not come to an end"
            elif not self._is_ours(path) or not (path in self.checked or self._is_named(path)):
                yield path, "it is not among the paths to fix"
        for edit in each.edits:
            source = draft.source(edit.path)
            if source is None or source.path != edit.path or not is_editable(source):
                yield edit.path, "it is not a UTF-8 file of a size that can be edited"
        for path in each.new_paths:
            if name_of(path) in draft.names(parent(path)):
                yield path, "that name is taken"
            elif draft.origin(path) is None:
                yield path, JUST_VACATED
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
