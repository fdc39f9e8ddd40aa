"""A ranking as people read it: groups of rows, in words. The terminal and the editor lay them out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from agentreads.analysis.arrival.reasons import name_from
from agentreads.analysis.cost.ranking import Ranking, Touched
from agentreads.analysis.cost.repeats import Line, Repeat
from agentreads.features.views.places import Location
from agentreads.loading.parts import Part, PartKind
from agentreads.model.launch import Launch
from agentreads.text.wording import count, excerpt

_NAMED = 3  # Of the largest sections of a file, or files of a read.
_MAX_GLOBS = 60  # In characters.
_LISTINGS = {PartKind.SKILL: "skill", PartKind.SUBAGENT: "subagent", PartKind.RULE: "listed rule"}


class GroupKind(Enum):
    ALWAYS = "always"
    ON_TOUCH = "on-touch"
    TWICE = "twice"


class Row(NamedTuple):
    """Users' text in it is already printable."""

    kind: str  # A `PartKind`'s value, "file", "read" or "repeat".
    label: str
    tokens: int
    place: str = ""
    remark: str = ""
    target: Location | None = None
    details: tuple[str, ...] = ()


class Group(NamedTuple):
    kind: GroupKind
    label: str
    rows: tuple[Row, ...]

    @property
    def tokens(self) -> int:
        return sum(row.tokens for row in self.rows)


def groups(ranking: Ranking) -> list[Group]:
    """Those that have rows."""
    launch = ranking.launch
    twice = [_repeat(launch, each, "") for each in ranking.twice]
    twice += [_repeat(launch, each, ", after a touch") for each in ranking.twice_on_touch]
    found = (
        Group(GroupKind.ALWAYS, "Every request", tuple([_part(launch, part) for part in ranking.always])),
        Group(GroupKind.ON_TOUCH, "After a touch", _largest_first(_waiting(ranking))),
        Group(GroupKind.TWICE, "Paid for twice", _largest_first(twice)),
    )
    return [group for group in found if group.rows]


def about(tokens: int) -> str:
    return f"~{count(tokens, 'token')}"


def budget_remark(tokens: int, budget: int | None) -> str:
    if budget is None:
        return ""
    return f"{tokens - budget:,} over the budget of {budget:,}" if tokens > budget else f"of a budget of {budget:,}"


def sources(launch: Launch, parts: Iterable[Part]) -> list[tuple[str, int]]:
    """The tokens of each file and of each listing, largest first."""
    grouped: dict[PartKind | str, list[Part]] = {}
    for part in parts:
        grouped.setdefault("" if not part.path else part.kind if part.is_entry else part.path, []).append(part)
    sums = [(_source_name(launch, own), sum(part.tokens for part in own)) for own in grouped.values()]
    return sorted(sums, key=lambda each: -each[1])


def costliest_read(ranking: Ranking) -> Row | None:
    """Its tokens are those that it adds."""
    read, launch = ranking.costliest, ranking.launch
    if read is None:
        return None
    remark = f"takes the context from {ranking.tokens:,} to {count(read.tokens, 'token')}"
    brought = tuple([f"{name} {tokens:,}" for name, tokens in sources(launch, read.parts)[:_NAMED]])
    target = Location(read.parts[0].path, read.parts[0].line) if read.parts else None
    place = name_from(launch, read.path)
    return Row("read", "Costliest read", read.tokens - ranking.tokens, place, remark, target, brought)


def _source_name(launch: Launch, parts: Sequence[Part]) -> str:
    first = parts[0]
    if not first.path:
        return first.title
    return count(len(parts), _LISTINGS[first.kind]) if first.is_entry else name_from(launch, first.path)


def _largest_first(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple(sorted(rows, key=lambda row: -row.tokens))


def _part(launch: Launch, part: Part) -> Row:
    label = excerpt(part.title)
    if not part.path:
        return Row(part.kind.value, label, part.tokens)
    place = name_from(launch, part.path) + ("" if part.is_entry else f":{part.line + 1}")
    remarks = [_LISTINGS[part.kind]] if part.is_entry else ["imported"] if part.kind is PartKind.IMPORT else []
    remarks += [f"{part.copies:,} times"] if part.copies > 1 else []
    return Row(part.kind.value, label, part.tokens, place, ", ".join(remarks), Location(part.path, part.line))


def _waiting(ranking: Ranking) -> Iterable[Row]:
    """A row for each file, since a file arrives whole or not at all."""
    launch = ranking.launch
    files: dict[tuple[bool, str], list[Touched]] = {}
    for each in ranking.on_touch:
        files.setdefault((each.part.is_entry, each.part.path), []).append(each)
    for own in files.values():
        (largest, by, globs), parts = own[0], [each.part for each in own]
        details = [f"Comes with a read of {name_from(launch, by)}"] if by else []
        if largest.is_entry:
            yield _part(launch, largest)._replace(details=tuple(details))
            continue
        details += [f"{excerpt(part.title)}: {about(part.tokens)}" for part in parts[:_NAMED] if len(parts) > 1]
        remark = excerpt(", ".join(globs), _MAX_GLOBS) or ("imported" if largest.kind is PartKind.IMPORT else "")
        remark += "" if by else ", which no file matches yet" if globs else " by a rule that no file matches yet"
        name, tokens = name_from(launch, largest.path), sum(part.tokens for part in parts)
        yield Row("file", name, tokens, "", remark, Location(largest.path, largest.line), tuple(details))


def _repeat(launch: Launch, repeat: Repeat, when: str) -> Row:
    def place(line: Line) -> str:
        return f"{name_from(launch, line.path)}:{line.number + 1}"

    again, first, tokens = repeat
    target = Location(again.path, again.number)
    if again == first:
        return Row("repeat", name_from(launch, again.path), tokens, "", f"arrives more than once{when}", target)
    return Row("repeat", place(again), tokens, "", f"repeats {place(first)}{when}", target)
