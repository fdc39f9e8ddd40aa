"""A ranking for a narrow side bar: a row has the one figure that matters most, and its tooltip has the rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agentreads.analysis.cost.ranking import Ranking
from agentreads.features.cost.rows import Group, GroupKind, about, budget_remark, costliest_read, groups
from agentreads.features.views.places import Location

MAX_ITEMS = 100  # In one group. One more stands for the rest.
_ENTRIES = ("skill", "subagent", "rule")  # Their names say enough of where they are.


class Item(NamedTuple):
    kind: str
    label: str
    description: str
    tooltip: str
    tokens: int
    target: Location | None = None
    detail: str = ""  # The description without its figures.
    running_share: float | None = None  # Of every request, with the items above.


class Listed(NamedTuple):
    kind: GroupKind
    label: str
    description: str
    items: tuple[Item, ...]


def summary(ranking: Ranking, budget: int | None) -> str:
    return ", ".join(filter(None, (about(ranking.tokens), budget_remark(ranking.tokens, budget))))


def cost_list(ranking: Ranking) -> Iterator[Listed]:
    for group in groups(ranking):
        items, description = list(_items(group)), about(group.tokens)
        if group.kind is GroupKind.ON_TOUCH and (read := costliest_read(ranking)):
            description = f"up to +{read.tokens:,} in one read"
            tooltip = "\n".join((f"Reading {read.place} {read.remark}", *read.details))
            figure = f"+{read.tokens:,} · {read.place}"
            items.insert(0, Item(read.kind, read.label, figure, tooltip, read.tokens, read.target, read.place))
            items.sort(key=lambda item: (item.kind == "more", -item.tokens))
        yield Listed(group.kind, group.label, description, tuple(items))


def _items(group: Group) -> Iterator[Item]:
    total, running = group.tokens, 0
    is_shared_out = group.kind is GroupKind.ALWAYS
    for row in group.rows[:MAX_ITEMS]:
        running += row.tokens
        figures, shares = f"{row.tokens:,}", ""
        if is_shared_out:
            figures += f" · {row.tokens / total:.0%}"
            shares = f", {row.tokens / total:.0%} of every request ({running / total:.0%} with those above)"
        where = ", ".join(filter(None, (row.place, row.remark)))
        detail = row.remark if row.kind in _ENTRIES else where
        description = " · ".join(filter(None, (figures, detail)))
        tooltip = "\n".join(filter(None, (row.label, where, about(row.tokens) + shares, *row.details)))
        share = running / total if is_shared_out else None
        yield Item(row.kind, row.label, description, tooltip, row.tokens, row.target, detail, share)
    if rest := group.rows[MAX_ITEMS:]:
        label, left, share = f"and {len(rest):,} more", total - running, 1.0 if is_shared_out else None
        yield Item("more", label, f"{left:,}", f"{label}\n{about(left)}", left, running_share=share)
