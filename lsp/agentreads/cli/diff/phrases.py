"""The words that the text and the Markdown share. Users' text in them is printable, but not escaped."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.cli.diff.changes import AgentChanges, Change, ChangeKind, Comparison
from agentreads.files.paths import shorten
from agentreads.text.wording import count, excerpt, listed, size

MAX_ROWS = 25
_MAX_NAME = 160


class Row(NamedTuple):
    effect: ChangeKind
    kind: str
    name: str
    tokens: str
    note: str


class Section(NamedTuple):
    """Agents with the same changes share one."""

    agents: str
    total: str
    rows: tuple[Row, ...]
    rest: str  # Counts the rows that are left out.


def sections(comparison: Comparison) -> list[Section]:
    alike: dict[tuple[int, tuple[Row, ...], str], list[AgentChanges]] = {}
    for each in comparison.agents:
        if each.changes:
            rows = tuple(_row(comparison.root, change) for change in each.changes[:MAX_ROWS])
            key = (each.tokens_after - each.tokens_before, rows, _rest(each.changes[MAX_ROWS:]))
            alike.setdefault(key, []).append(each)
    return [
        Section(listed([each.agent.title for each in group]), _total(added, group), rows, rest)
        for (added, rows, rest), group in alike.items()
    ]


def unchanged(comparison: Comparison) -> str:
    titles = [each.agent.title for each in comparison.agents if not each.changes]
    return f"No change for {listed(titles, 'or')}." if titles else ""


def _total(added: int, group: list[AgentChanges]) -> str:
    if not added:
        return "as many tokens as before at the root"
    totals = {each.tokens_after for each in group}
    in_all = f", about {totals.pop():,} in all" if len(totals) == 1 else ""
    return f"{count(abs(added), 'token')} {'more' if added > 0 else 'fewer'} at the root{in_all}"


def _rest(changes: list[Change]) -> str:
    amounts = {effect: sum(change.effect is effect for change in changes) for effect in ChangeKind}
    parts = [f"{amount:,} {effect.value}" for effect, amount in amounts.items() if amount]
    return f"and {len(changes):,} more: {listed(parts)}" if changes else ""


def _row(root: str, change: Change) -> Row:
    path, skill = change.subject
    name = excerpt(skill or shorten(path, root), _MAX_NAME)
    notes = [change.after.reason, _cut(change)]
    if skill and not path:
        notes.insert(0, "built in")
    if change.is_published:
        notes.append("once installed")
    if change.cwd != root:
        others = f" and {count(change.launches - 1, 'other folder')}" if change.launches > 1 else ""
        notes.append(f"when started in {excerpt(shorten(change.cwd, root), _MAX_NAME)}{others}")
    tokens = f"{change.added_tokens:+,}" if change.added_tokens else "0"
    return Row(change.effect, change.kind, name, tokens, "; ".join(filter(None, notes)))


def _cut(change: Change) -> str:
    before, after = change.before, change.after
    if after.cut == before.cut or change.effect is ChangeKind.LOST:
        return ""
    if not after.cut:
        return "no longer cut"
    where = f" from line {after.cut_line:,}" if after.cut_line else ""
    shift = f", {size(abs(after.cut - before.cut))} {'more' if after.cut > before.cut else 'less'} than before"
    return f"{size(after.cut)} cut{where}{shift if before.cut else ''}"
