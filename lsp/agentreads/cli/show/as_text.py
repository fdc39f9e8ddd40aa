"""`--format text`: a table that sets the agents side by side, then each one's tree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.arrival.reasons import State, name_from
from agentreads.analysis.projects.project import Project
from agentreads.cli.colour import Colour, Paint, painter
from agentreads.cli.output import inert
from agentreads.cli.show.folding import folded_children, groups, own_part, pattern
from agentreads.features.views.comparison import Row, comparison
from agentreads.features.views.misplaced import misplaced_around
from agentreads.features.views.status import Level, fraction, level
from agentreads.features.views.tree import Node, NodeKind, tree
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.launch import Launch
from agentreads.model.load import Load, LoaderIssueKind
from agentreads.model.skill import SkillStatus
from agentreads.model.usage import Usage
from agentreads.text.cells import padding, width

_BAR_WIDTH = 10
_MAX_LABEL_COLUMN = 64
_LINE_WIDTH = 100
_MAX_NAMES = 40  # Below one folded row.
_STATES = {State.LOADED: Colour.GREEN, State.CUT: Colour.YELLOW, State.IDLE: Colour.DIM, State.FAILED: Colour.RED}
_LEVELS = {Level.FINE: Colour.GREEN, Level.NEAR: Colour.YELLOW, Level.OVER: Colour.RED}


class _Branch(NamedTuple):
    lines: str
    node: Node
    indent: str  # Of the names below it.
    names: list[str]  # What a folded row stands for.


def render(fs: Snapshot, project: Project, loads: Sequence[tuple[Agent, Load]]) -> Iterator[str]:
    paint = painter()
    trees = [
        tree(fs, project.root, agent, load, misplaced_around(fs, project, agent, load.launch.cwd))
        for agent, load in loads
    ]
    sections = [
        [*_tree(load.launch, root, paint), *_notes(agent, load, paint)]
        for (agent, load), root in zip(loads, trees, strict=True)
    ]
    if len(trees) > 1 and (table := list(_table(fs, loads[0][1].launch, trees, paint))):
        sections.insert(0, table)
    yield "\n".join("".join(inert(line.rstrip()) + "\n" for line in section) for section in sections)


def _notes(agent: Agent, load: Load, paint: Paint) -> Iterator[str]:
    for issue in (issue for issue in load.issues if issue.kind is LoaderIssueKind.PLUGIN):
        yield paint(f"{name_from(load.launch, issue.path)}: {issue.message}", Colour.YELLOW)
    if _omits_descriptions(load):
        note = f"{agent.title} lists no descriptions by default: the model has only a skill's name and path to go by."
        yield paint(note, Colour.DIM)
        if agent.skills and agent.skills.describing:
            yield paint(f"To list them, set {agent.skills.describing}.", Colour.DIM)
    if not agent.was_run:
        yield paint(f"{agent.title}'s loader was read, not run: the program may differ.", Colour.DIM)


def _omits_descriptions(load: Load) -> bool:
    listed = (skill for skill in load.skills.skills if skill.status is SkillStatus.LISTED)
    described = [skill for skill in listed if skill.reading and skill.reading.description]
    return bool(described) and not any(skill.description for skill in described)


def _table(fs: Snapshot, launch: Launch, trees: Sequence[Node], paint: Paint) -> Iterator[str]:
    folded = groups(comparison(fs, trees), lambda row: (pattern(row.path), *(fate[:2] for fate in row.fates)))
    if not folded:
        return
    rows, names = [group[0] for group in folded], [_row_name(launch, group) for group in folded]
    name_width = max(map(width, names))
    widths = [max(len(root.label), *(len(row.fates[i].word) for row in rows)) for i, root in enumerate(trees)]

    def line(name: str, cells: list[tuple[str, Colour]]) -> str:
        painted = (paint(text, colour) + padding(text, w) for (text, colour), w in zip(cells, widths, strict=True))
        return "  ".join([name + padding(name, name_width), *painted])

    yield line("", [(root.label, Colour.BOLD) for root in trees])
    patterns = Counter(pattern(group[0].path) for group in folded if len(group) > 1)
    for name, group in zip(names, folded, strict=True):
        yield line(name, [(fate.word, _STATES[fate.state]) for fate in group[0].fates])
        if len(group) > 1 and patterns[pattern(group[0].path)] > 1:  # The pattern alone cannot tell such rows apart.
            members = sorted(own_part(name_from(launch, row.path)) for row in group)
            yield from (paint(f"  {each}", Colour.DIM) for each in _wrapped(members, _LINE_WIDTH - 2))


def _row_name(launch: Launch, group: Sequence[Row]) -> str:
    name = name_from(launch, group[0].path)
    return name if len(group) == 1 else f"{pattern(name)} ({len(group):,})"


def _tree(launch: Launch, root: Node, paint: Paint) -> Iterator[str]:
    rows = [_Branch("", root, "", []), *_branches(launch, root, "")]
    column = min(_MAX_LABEL_COLUMN, max(width(row.lines + row.node.label) for row in rows))
    amounts = max(len(row.node.amounts) for row in rows)
    for lines, node, indent, names in rows:
        cells = [node.amounts.ljust(amounts)] if node.amounts else []
        if node.usage:
            cells.append(_bar(node.usage, paint))
        if node.explanation:
            is_fine = node.fate.state is State.LOADED
            cells.append(paint(node.explanation, Colour.DIM if is_fine else _STATES[node.fate.state]))
        label = paint(node.label, Colour.BOLD) if node.kind is NodeKind.AGENT else node.label
        yield "  ".join([paint(lines, Colour.DIM) + label + padding(lines + node.label, column), *cells])
        for line in _wrapped(names, _LINE_WIDTH - len(indent)):
            yield paint(indent + line, Colour.DIM)


def _branches(launch: Launch, node: Node, indent: str) -> Iterator[_Branch]:
    children = folded_children(launch, node)
    for index, (child, names) in enumerate(children, 1):
        own, below = ("└─ ", "   ") if index == len(children) else ("├─ ", "│  ")
        yield _Branch(indent + own, child, indent + below + "  ", names)
        yield from _branches(launch, child, indent + below)


def _wrapped(names: Sequence[str], room: int) -> list[str]:
    """Lines end only between names, which may have spaces and hyphens of their own."""
    more = [f"and {len(names) - _MAX_NAMES:,} more"] if len(names) > _MAX_NAMES else []
    lines: list[str] = []
    for name in (*names[:_MAX_NAMES], *more):
        if lines and width(f"{lines[-1]} {name},") <= room:
            lines[-1] += f" {name},"
        else:
            lines.append(f"{name},")
    return [*lines[:-1], lines[-1][:-1]] if lines else []


def _bar(usage: Usage, paint: Paint) -> str:
    filled = min(_BAR_WIDTH, round(usage.share * _BAR_WIDTH))
    bar = paint("█" * filled, _LEVELS[level(usage)]) + paint("░" * (_BAR_WIDTH - filled), Colour.DIM)
    return f"{bar} {fraction(usage)}"
