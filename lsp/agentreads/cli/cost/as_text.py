"""`--format text`: each agent's largest rows, with bars and a running share. The long tail is folded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.analysis.cost.ranking import Ranking
from agentreads.cli.colour import Colour, Paint, painter
from agentreads.cli.output import inert
from agentreads.features.cost_rows import Group, GroupKind, Row, about, budget_remark, costliest_read, groups, sources
from agentreads.model.agent import Agent
from agentreads.text.wording import listed

_BAR_WIDTH = 10
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MAX_TITLE = 44
_ROWS = 30  # Of what every request pays, for all agents together.
_MIN_ROWS = 5
_MAX_SOURCES = 4


def render(rankings: Sequence[Ranking], others: Sequence[tuple[Agent, int]], budget: int | None) -> str:
    """`others` are the agents that are not in use, with their totals."""
    paint = painter()
    alike: dict[tuple[Group, ...], list[Ranking]] = {}
    for each in rankings:
        alike.setdefault(tuple(groups(each)), []).append(each)
    room = max(_MIN_ROWS, _ROWS // max(1, sum(map(bool, alike))) - 3)
    sections = [list(_agents(same, own, budget, room, paint)) for own, same in alike.items()]
    closing = ["Tokens are estimates. --agent NAME shows more of one agent, and --format json has every row."]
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
            totals = [f"{name} {tokens:,}" for name, tokens in sources(ranking.launch, ranking.always)]
            yield from [paint(f"  From {_first_few(totals)}", Colour.DIM)] if len(totals) > 1 else []
            yield from _table(group, room, paint)
            continue
        yield f"  {paint(group.label, Colour.BOLD)}: {about(group.tokens)} in all"
        if group.kind is GroupKind.ON_TOUCH and (read := costliest_read(ranking)):
            is_over = budget is not None and ranking.tokens + read.tokens > budget
            remark = paint(f"{read.remark}, over the budget", Colour.RED) if is_over else read.remark
            yield f"  The costliest read, {read.place}, {remark}"
        yield from _table(group, max(2, room // 4), paint)


def _first_few(names: Sequence[str]) -> str:
    rest = len(names) - _MAX_SOURCES
    return listed([*names[:_MAX_SOURCES], f"{rest:,} more"] if rest > 1 else names)


def _table(group: Group, room: int, paint: Paint) -> Iterator[str]:
    shown = group.rows if len(group.rows) <= room + 1 else group.rows[:room]
    total, running = group.tokens, 0
    digits = max(6, len(f"{total:,}"))
    column = max((len(_title(row)) for row in shown if row.place or row.remark), default=0)
    for row in shown:
        running += row.tokens
        share = f"{running / total:4.0%}" if group.kind is GroupKind.ALWAYS else " " * 4
        where = paint(", ".join(filter(None, (row.place, row.remark))), Colour.DIM)
        bar = _bar(row.tokens / shown[0].tokens)
        yield f"  {row.tokens:>{digits},} {bar} {share}  {_title(row).ljust(column)}  {where}"
    if rest := group.rows[len(shown) :]:
        share = "100%" if group.kind is GroupKind.ALWAYS else " " * 4
        folded = f"{len(rest):,} more, of {rest[0].tokens:,} or less"
        yield paint(f"  {total - running:>{digits},} {' ' * _BAR_WIDTH} {share}  {folded}", Colour.DIM)


def _title(row: Row) -> str:
    """A path stays whole, for a terminal to follow."""
    return row.label[: _MAX_TITLE - 1] + "…" if row.place and len(row.label) > _MAX_TITLE else row.label


def _bar(share: float) -> str:
    full, eighths = divmod(max(1, round(share * _BAR_WIDTH * 8)), 8)
    return ("█" * full + _EIGHTHS[eighths]).rstrip().ljust(_BAR_WIDTH)
