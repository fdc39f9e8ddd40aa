"""Notes that are about one fault, and which of the faults at one place is told."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from agentreads.analysis.running import Note, Notes
from agentreads.model.finding import Place, Severity
from agentreads.records import NamedTuple
from agentreads.rules.rule import Problem, Rule

Key = tuple[Rule, str, int, str]  # With the path, the start and the cause.


class Group:
    """The notes with one rule, place and cause: one from each agent."""

    __slots__ = ("notes", "path", "point", "rule", "start", "via")

    def __init__(self, note: Note) -> None:
        self.rule = note.rule
        self.path = note.problem.path
        self.point = note.problem.point
        self.start = note.problem.span.start
        self.notes: dict[str, Note] = {}
        self.via: dict[Place, None] = {}

    @property
    def is_for_everyone(self) -> bool:
        return self.rule.is_for_everyone or any(note.problem.is_for_everyone for note in self.notes.values())


class Rated(NamedTuple):
    severity: Severity
    own: dict[str, Severity]
    group: Group


def add_to_groups(groups: dict[Key, Group], notes: Notes, counts: Callable[[Problem], bool] | None) -> None:
    for note in notes.notes:
        problem = note.problem
        if counts is None or counts(problem):
            key = (note.rule, problem.path, problem.span.start, problem.cause)
            group = groups.get(key) or groups.setdefault(key, Group(note))
            rival = group.notes.setdefault(notes.agent, note)
            if rival is not note and _precedence(note) < _precedence(rival):
                group.notes[notes.agent] = note
            if note.chain:
                group.via[note.chain[0]] = None
            for place in problem.echoes:
                group.via[place] = None


def _precedence(note: Note) -> tuple[object, ...]:
    """Launches can word one fault differently. The order in which they ran must not decide."""
    rule, problem, chain = note
    return -(problem.severity or rule.severity), len(chain), problem.sentences, chain, problem.related


def winners(rated: Iterable[Rated], is_silenced: Callable[[Group], bool]) -> Iterator[Rated | None]:
    """A token gets one finding, and some rules report once a file. The more severe goes first.

    A silenced one gives None. It leaves its token to other rules, but its own rule has had its turn.
    """

    def rank(each: Rated) -> tuple[object, ...]:
        rule, problem, _ = next(iter(each.group.notes.values()))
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

    starts: set[tuple[str, int]] = set()
    tokens: set[tuple[str, int]] = set()
    once: set[tuple[Rule, str]] = set()
    for each in sorted(rated, key=rank):
        rule, place = each.group.rule, (each.group.path, each.group.start)
        once_per = next(iter(each.group.notes.values())).problem.once_per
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
