"""Violations that are about one thing, and which of those at one place is reported."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

from agentreads.analysis.launches.running import CheckResult, Violation
from agentreads.model.finding import Place, Severity
from agentreads.records import NamedTuple
from agentreads.rules.rule import Problem, Rule

Key = tuple[Rule, str, int, str]  # With the path, the start and the cause.


class Group:
    """The violations with one rule, place and cause: one from each agent."""

    __slots__ = ("path", "point", "rule", "start", "via", "violations")

    def __init__(self, violation: Violation) -> None:
        self.rule = violation.rule
        self.path = violation.problem.path
        self.point = violation.problem.point
        self.start = violation.problem.span.start
        self.violations: dict[str, Violation] = {}
        self.via: dict[Place, None] = {}

    @property
    def first(self) -> Violation:
        return next(iter(self.violations.values()))

    @property
    def is_for_everyone(self) -> bool:
        for violation in self.violations.values():
            if violation.problem.is_for_everyone:
                return True
        return self.rule.is_for_everyone


class Rated(NamedTuple):
    severity: Severity
    own: dict[str, Severity]
    group: Group


def add_to_groups(groups: dict[Key, Group], result: CheckResult, counts: Callable[[Problem], bool] | None) -> None:
    for violation in result.violations:
        problem = violation.problem
        if counts is None or counts(problem):
            key = (violation.rule, problem.path, problem.span.start, problem.cause)
            group = groups.get(key) or groups.setdefault(key, Group(violation))
            rival = group.violations.setdefault(result.agent, violation)
            if rival is not violation and _precedence(violation) < _precedence(rival):
                group.violations[result.agent] = violation
            if violation.chain:
                group.via[violation.chain[0]] = None
            for place in problem.echoes:
                group.via[place] = None


def _precedence(violation: Violation) -> tuple[object, ...]:
    """Launches can word one violation differently. The order in which they ran must not decide."""
    rule, problem, chain = violation
    return -(problem.severity or rule.severity), len(chain), problem.sentences, chain, problem.related


def winners(rated: Iterable[Rated], is_silenced: Callable[[Group], bool]) -> Iterator[Rated | None]:
    """A token gets one finding, and some rules report once a file. The more severe goes first.

    None is a place to pause. A silenced one leaves its token to other rules, but its own rule has had its turn.
    """

    def rank(each: Rated) -> tuple[object, ...]:
        rule, problem, _ = each.group.first
        is_movable = bool(problem.once_per)
        return (
            -each.severity,
            rule.gives_way,
            is_movable,
            -max(each.own.values()),
            problem.path,
            problem.span.start,
            rule.code,
            problem.cause,
        )

    ranked = []
    for each in rated:
        ranked.append((rank(each), each))
        yield None
    ranked.sort(key=itemgetter(0))
    starts: set[tuple[str, int]] = set()
    tokens: set[tuple[str, int]] = set()
    once: set[tuple[Rule, str]] = set()
    for _, each in ranked:
        rule, place = each.group.rule, (each.group.path, each.group.start)
        once_per = each.group.first.problem.once_per
        if (rule, once_per) in once or place in (tokens if rule.is_about_token else starts if rule.gives_way else ()):
            continue
        if once_per:
            once.add((rule, once_per))
        if is_silenced(each.group):
            yield None
            continue
        starts.add(place)
        if rule.is_about_token:
            tokens.add(place)
        yield each
