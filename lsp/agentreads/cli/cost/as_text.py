"""`--format text`: each agent's largest rows, with bars and a running share. The long tail is folded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.analysis.cost.ranking import Ranking
from agentreads.cli.colour import Colour, Paint, painter
from agentreads.cli.output import inert
from agentreads.features.cost.rows import Group, GroupKind, Row, about, budget_remark, costliest_read, groups, sources
from agentreads.model.agent import Agent
from agentreads.text.cells import padding, shortened, width
from agentreads.text.wording import listed

_BAR_WIDTH = 10
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MAX_TITLE = 44
_ROWS = 30  # Of what every request pays, for all agents together.
_MIN_ROWS = 5
_ROOM_FOR_FILES = 20
_MAX_SOURCES = 4  # In one line.


def render(rankings: Sequence[Ranking], others: Sequence[tuple[Agent, int]], budget: int | None) -> str:
    """`others` are the agents that are not in use, with their totals."""
    paint = painter()
    alike: dict[tuple[Group, ...], list[Ranking]] = {}
    for each in rankings:
        alike.setdefault(tuple(groups(each)), []).append(each)
    room = max(_MIN_ROWS, _ROWS // max(1, sum(map(bool, alike))) - 3)
    sections = [list(_agents(same, own, budget, room, paint)) for own, same in alike.items()]
    more = "--agent NAME shows more of one agent, and " if len(alike) > 1 else ""
    closing = [f"Tokens are estimates. {more}--format json has every row."]
    if others:
        closing.insert(0, f"Not in use: {listed([f'{agent.title} ({tokens:,})' for agent, tokens in others])}.")
    sections.append([paint(line, Colour.DIM) for line in closing])
    return "\n".join("".join(inert(line.rstrip()) + "\n" for line in section) for section in sections)


def _agents(same: list[Ranking], own: Sequence[Group], budget: int | None, room: int, paint: Paint) -> Iterator[str]:
    ranking = same[0]
    heading = f"{paint(listed([each.agent.title for each in same]), Colour.BOLD)}: "
    heading += f"{about(ranking.tokens)} in every request"
    if budget:
        colour = Colour.RED if ranking.tokens > budget else Colour.GREEN
        heading += f", {paint(budget_remark(ranking.tokens, budget), colour)}"
    yield heading
    for group in own:
        if group.kind is GroupKind.ALWAYS:
            yield from _every_request(ranking, group, room, paint)
            continue
        yield f"  {paint(group.label, Colour.BOLD)}: {about(group.tokens)} in all"
        yield from _table(group, max(2, room // 4), paint)
        if group.kind is GroupKind.ON_TOUCH and (read := costliest_read(ranking)):
            is_over = budget is not None and ranking.tokens + read.tokens > budget
            remark = paint(f"{read.remark}, over the budget", Colour.RED) if is_over else read.remark
            yield f"  {paint('The costliest read', Colour.BOLD)} {remark}:"
            yield f"    {read.place}"


def _every_request(ranking: Ranking, group: Group, room: int, paint: Paint) -> Iterator[str]:
    """Where many files share the cost, a whole file is often the thing to cut, so they are ranked too."""
    totals = sources(ranking.launch, ranking.always)
    if len(totals) > _MAX_SOURCES and room >= _ROOM_FOR_FILES:
        yield f"  {paint('By file', Colour.BOLD)}"
        yield from _table(group._replace(rows=tuple([Row("file", *each) for each in totals])), room // 4, paint)
        yield f"  {paint('By section', Colour.BOLD)}"
        room -= room // 4 + 3
    elif len(totals) > 1:
        names = [f"{name} {tokens:,}" for name, tokens in totals]
        if len(names) > _MAX_SOURCES:
            names[_MAX_SOURCES - 1 :] = [f"{len(names) - _MAX_SOURCES + 1:,} more"]
        yield paint(f"  From {listed(names)}", Colour.DIM)
    yield from _table(group, room, paint)


def _table(group: Group, room: int, paint: Paint) -> Iterator[str]:
    shown = group.rows if len(group.rows) <= room + 1 else group.rows[:room]
    total, running = group.tokens, 0
    digits = max(6, len(f"{total:,}"))
    column = min(_MAX_TITLE, max((width(_title(row)) for row in shown if row.place or row.remark), default=0))
    for row in shown:
        running += row.tokens
        share = f"{running / total:4.0%}" if group.kind is GroupKind.ALWAYS else " " * 4
        where = paint(", ".join(filter(None, (row.place, row.remark))), Colour.DIM)
        bar = _bar(row.tokens / shown[0].tokens)
        yield f"  {row.tokens:>{digits},} {bar} {share}  {_title(row)}{padding(_title(row), column)}  {where}"
    if rest := group.rows[len(shown) :]:
        share = "100%" if group.kind is GroupKind.ALWAYS else " " * 4
        folded = f"{len(rest):,} more, of {rest[0].tokens:,} or less"
        yield paint(f"  {total - running:>{digits},} {' ' * _BAR_WIDTH} {share}  {folded}", Colour.DIM)


def _title(row: Row) -> str:
    """A path stays whole, for a terminal to follow."""
    return shortened(row.label, _MAX_TITLE) if row.place else row.label


def _bar(share: float) -> str:
    full, eighths = divmod(max(1, round(share * _BAR_WIDTH * 8)), 8)
    return ("█" * full + _EIGHTHS[eighths]).rstrip().ljust(_BAR_WIDTH)
