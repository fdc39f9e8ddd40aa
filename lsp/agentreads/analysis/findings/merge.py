"""From each agent's violations to one list of findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from agentreads.agents import AGENTS, BY_NAME
from agentreads.analysis.findings.groups import Group, Key, Rated, add_to_groups, winners
from agentreads.analysis.findings.points import with_other_places
from agentreads.analysis.findings.severity import merged_severity, own_severity
from agentreads.analysis.launches.running import CheckResult, Violation
from agentreads.analysis.projects.project import Project, audience_of
from agentreads.analysis.projects.samples import is_fixture
from agentreads.config.baseline import split_by_baseline
from agentreads.config.suppression import is_suppressed
from agentreads.files.paths import is_inside, relative
from agentreads.files.patterns import patterns
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Finding, Fix, Place, Severity
from agentreads.rules.rule import MAX_ALIKE, FixGuard, Problem, Rule
from agentreads.text.agreement import compose
from agentreads.text.secrets import find_secrets
from agentreads.text.wording import count

MAX_FINDINGS = 200

_ORDER = {agent.name: index for index, agent in enumerate(AGENTS)}


def merge(
    fs: Snapshot,
    project: Project,
    found: Iterable[CheckResult],
    wanted: Callable[[Violation], bool] | None = None,
    within: Callable[[str], bool] | None = None,
) -> list[Finding]:
    """Sorted by place. With `wanted`, only the findings that those violations are part of. With `within`,
    only those in such files.
    """
    return [finding for finding in merging(fs, project, list(found), wanted, within) if finding]


def merging(
    fs: Snapshot,
    project: Project,
    found: list[CheckResult],
    wanted: Callable[[Violation], bool] | None = None,
    within: Callable[[str], bool] | None = None,
) -> Iterator[Finding | None]:
    """As `merge`, with a None at each place to pause. The findings come last."""
    groups: dict[Key, Group] = {}
    asked = [each.problem for result in found for each in result.violations if wanted(each)] if wanted else []
    paths, own_points = {problem.path for problem in asked}, {problem.point for problem in asked} - {""}

    def counts(problem: Problem) -> bool:
        """A finding that a whole folder or project gets once must meet its rivals in other files."""
        return problem.path in paths or problem.point in own_points or problem.once_per not in ("", problem.path)

    for result in found:
        if result.violations:
            add_to_groups(groups, result, counts if wanted else None)
            yield None
    merger = _Merger(fs, project, list(groups.values()))
    for path in {group.path for group in merger.groups}:
        merger.add_file(path)
        yield None
    for result in found if groups else ():
        merger.add_reader(result)
        yield None
    findings = []
    points: dict[tuple[Rule, str], list[Rated]] = {}
    for winner in winners(merger.rated(), merger.is_silenced):
        if winner and (within is None or within(winner.group.path)):
            if winner.group.point:
                points.setdefault((winner.group.rule, winner.group.point), []).append(winner)
            else:
                findings.append(merger.finding(winner))
        yield None
    for first, *others in points.values():
        findings.append(with_other_places(merger.finding(first), [merger.further_place(other) for other in others]))
        yield None
    accepted: list[Finding] = []
    if not project.settings.ignores_baseline:
        findings, accepted = split_by_baseline(fs, project.root, findings)
    yield from sorted((*_capped(findings), *accepted), key=lambda finding: (finding.path, finding.span, finding.code))


class _Merger:
    def __init__(self, fs: Snapshot, project: Project, groups: list[Group]) -> None:
        self.fs = fs
        self.project = project
        self.chosen = dict(project.settings.rules)
        self.groups = [group for group in groups if self.chosen.get(group.rule.code, True)]
        self.audience = audience_of(fs, project)
        self.in_use = self.audience.in_use
        self.ranks = {name: (self.audience.use_of(name), place) for name, place in _ORDER.items()}
        self.reals: dict[str, str] = {}
        self.sources: dict[str, Source | None] = {}
        self.readers: dict[str, set[str]] = {}
        self.importers: dict[tuple[str, int], set[str]] = {}
        self._left_out: dict[tuple[str, str], bool] = {}

    def add_file(self, path: str) -> None:
        """One that has a violation. Only the readers of those are noted."""
        self.reals[path], self.sources[path] = self.fs.identity(path), self.fs.source(path)
        self.readers[self.reals[path]] = set()

    def add_reader(self, result: CheckResult) -> None:
        for path in result.read:
            if path in self.readers:
                self.readers[path].add(result.agent)
        for place in result.working:
            if place[0] in self.readers:
                self.importers.setdefault(place, set()).add(result.agent)

    def rated(self) -> Iterator[Rated]:
        for group in self.groups:
            rule, chosen = group.rule, self.chosen.get(group.rule.code)
            own = {
                name: own_severity(violation, name in self.in_use, chosen)
                for name, violation in group.violations.items()
                if name in self.in_use or not rule.needs_use
            }
            readers = self.readers[self.reals[group.path]]
            if own and (severity := merged_severity(own, self.audience, readers, group.is_for_everyone)):
                yield Rated(severity, own, group)

    def is_silenced(self, group: Group) -> bool:
        path, root, code = group.path, self.project.root, group.rule.code
        if (path, code) not in self._left_out:
            self._left_out[path, code] = self._is_left_out(path, code)
        source = self.sources[path]
        if self._left_out[path, code] or (source and is_suppressed(source, code, group.first.problem.span)):
            return True
        if self.project.takes_fixtures or not is_fixture(root, path):
            return False
        return all(is_fixture(root, place.path) for place in group.via)  # A fixture that a live file imports is live.

    def _is_left_out(self, path: str, code: str) -> bool:
        """By the settings."""
        fs, root = self.fs, self.project.root
        ignoring = tuple(pattern for pattern, codes in self.project.settings.ignore if code in codes)
        is_ignored = bool(ignoring) and is_inside(path, root) and patterns(fs, ignoring).covers(relative(path, root))
        return is_ignored or self.project.excludes(fs, path)

    def finding(self, rated: Rated) -> Finding:
        severity, own, group = rated
        names = self._named_in(rated)
        # The file itself is wrong, and an agent that nobody here uses would only distract from that.
        is_general = group.is_for_everyone and bool(self.in_use) and names[0] not in self.in_use
        violations = [group.violations[name] for name in names]
        related, lost, versions = list(violations[0].chain), list[Place](), []
        is_lowered = severity < max(own.values())
        are_all_greyed = not is_lowered and names[0] not in self.in_use
        for name, (_, problem, _) in zip(names, violations, strict=True):
            versions.append((BY_NAME[name].title, problem.sentences))
            related += problem.related
            lost += problem.lost if are_all_greyed or name in self.in_use else ()
        return Finding(
            group.path,
            violations[0].problem.span,
            group.rule.code,
            severity,
            compose(tuple(versions), names_agents=not is_general),
            tuple(sorted(names, key=_ORDER.__getitem__)),
            tuple(dict.fromkeys(related)),
            self._fixes(group, names, only_certain=is_lowered and severity is Severity.HINT),
            tuple(sorted(group.via)),
            tuple(lost),
        )

    def further_place(self, rated: Rated) -> tuple[Place, tuple[Fix, ...]]:
        group, names = rated.group, self._named_in(rated)
        place = Place(group.path, group.violations[names[0]].problem.span, "Here too")
        return place, self._fixes(group, names, only_certain=False)

    def _named_in(self, rated: Rated) -> list[str]:
        """Those in use come first. One for which it is only a hint is left out, unless the finding is no more."""
        severity, own, _ = rated
        is_loud = max(own.values()) > Severity.HINT
        names = [n for n in own if own[n] > Severity.HINT or not is_loud or (severity is own[n] and n in self.in_use)]
        return sorted(names, key=self.ranks.__getitem__)

    def _fixes(self, group: Group, names: list[str], *, only_certain: bool) -> tuple[Fix, ...]:
        fixes = next(filter(None, [group.violations[name].problem.fixes for name in names]), ())
        if not fixes:
            return ()
        others: Iterable[str] = ()
        if group.rule.guard is FixGuard.IMPORT_WORKS_ELSEWHERE:
            others = self.importers.get((group.path, group.start), ())
        elif group.rule.guard is FixGuard.FILE_READ_ELSEWHERE:
            others = self.readers[self.reals[group.path]]
        if any(name not in group.violations for name in others):
            fixes = tuple(fix for fix in fixes if not fix.edits and not fix.moves)
        # An edit that writes a secret again would carry it into reports.
        fixes = tuple(fix for fix in fixes if not any(map(find_secrets, fix.new_texts)))
        return tuple(fix for fix in fixes if fix.is_certain) if only_certain else fixes


def _capped(findings: list[Finding]) -> Iterator[Finding]:
    by_path: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: -finding.severity):
        by_path.setdefault(finding.path, []).append(finding)
    for own in by_path.values():
        yield from own[:MAX_FINDINGS]
        if rest := own[MAX_FINDINGS:]:
            more = ("at least " if len(own) >= MAX_ALIKE else "") + count(len(rest), "more finding")
            message = f"This file has {more}. Only {MAX_FINDINGS} are shown."
            yield rest[0]._replace(message=message, related=(), fixes=(), via=(), lost=())
