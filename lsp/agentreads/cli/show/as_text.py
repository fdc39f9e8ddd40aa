"""`--format text`: a table that sets the agents side by side, then each one's tree."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence

from agentreads.analysis.arrival.reasons import State, name_from
from agentreads.cli.colour import Colour, Paint, painter
from agentreads.cli.output import inert
from agentreads.features.views.comparison import comparison
from agentreads.features.views.status import Level, fraction, level
from agentreads.features.views.tree import Kind, Node, tree
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.launch import Launch
from agentreads.model.load import FlawKind, Load
from agentreads.model.usage import Usage

_BAR_WIDTH = 10
_MAX_LABEL_COLUMN = 48
_STATES = {State.LOADED: Colour.GREEN, State.CUT: Colour.YELLOW, State.IDLE: Colour.DIM, State.FAILED: Colour.RED}
_LEVELS = {Level.FINE: Colour.GREEN, Level.NEAR: Colour.YELLOW, Level.OVER: Colour.RED}


def render(fs: Snapshot, loads: Sequence[tuple[Agent, Load]]) -> Iterator[str]:
    paint = painter()
    trees = [tree(fs, agent, load) for agent, load in loads]
    sections = [list(_tree(root, paint)) for root in trees]
    for (agent, load), section in zip(loads, sections, strict=True):
        for flaw in (flaw for flaw in load.flaws if flaw.kind is FlawKind.PLUGIN):
            section.append(paint(f"{name_from(load.launch, flaw.path)}: {flaw.message}", Colour.YELLOW))
        if not agent.was_run:
            section.append(paint(f"{agent.title}'s loader was read, not run: the program may differ.", Colour.DIM))
    if len(trees) > 1 and (table := list(_table(loads[0][1].launch, trees, paint))):
        sections.insert(0, table)
    yield "\n".join("".join(inert(line.rstrip()) + "\n" for line in section) for section in sections)


def _table(launch: Launch, trees: Sequence[Node], paint: Paint) -> Iterator[str]:
    rows = comparison(trees)
    if not rows:
        return
    names = [name_from(launch, row.path) for row in rows]
    name_width = max(map(_width, names))
    widths = [max(len(root.label), *(len(row.fates[i].word) for row in rows)) for i, root in enumerate(trees)]

    def line(name: str, cells: list[tuple[str, Colour]]) -> str:
        painted = (paint(text, colour) + _padding(text, w) for (text, colour), w in zip(cells, widths, strict=True))
        return "  ".join([name + _padding(name, name_width), *painted])

    yield line("", [(root.label, Colour.BOLD) for root in trees])
    for name, row in zip(names, rows, strict=True):
        yield line(name, [(fate.word, _STATES[fate.state]) for fate in row.fates])


def _tree(root: Node, paint: Paint) -> Iterator[str]:
    rows = [("", root), *_branches(root, "")]
    column = min(_MAX_LABEL_COLUMN, max(_width(lines + node.label) for lines, node in rows))
    amounts = max(len(node.amounts) for _, node in rows)
    for lines, node in rows:
        cells = [node.amounts.ljust(amounts)] if node.amounts else []
        if node.usage:
            cells.append(_bar(node.usage, paint))
        if node.explanation:
            is_fine = node.fate.state is State.LOADED
            cells.append(paint(node.explanation, Colour.DIM if is_fine else _STATES[node.fate.state]))
        label = paint(node.label, Colour.BOLD) if node.kind is Kind.AGENT else node.label
        yield "  ".join([paint(lines, Colour.DIM) + label + _padding(lines + node.label, column), *cells])


def _branches(node: Node, indent: str) -> Iterator[tuple[str, Node]]:
    for index, child in enumerate(node.children, 1):
        is_last = index == len(node.children)
        yield indent + ("└─ " if is_last else "├─ "), child
        yield from _branches(child, indent + ("   " if is_last else "│  "))


def _bar(usage: Usage, paint: Paint) -> str:
    filled = min(_BAR_WIDTH, round(usage.share * _BAR_WIDTH))
    bar = paint("█" * filled, _LEVELS[level(usage)]) + paint("░" * (_BAR_WIDTH - filled), Colour.DIM)
    return f"{bar} {fraction(usage)}"


def _padding(text: str, width: int) -> str:
    return " " * (width - _width(text))


def _width(text: str) -> int:
    """In a terminal's cells."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
