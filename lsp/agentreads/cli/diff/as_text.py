"""The differences for a person at a terminal."""

from __future__ import annotations

from agentreads.cli.colour import Colour, painter
from agentreads.cli.diff.changes import ChangeKind, Comparison
from agentreads.cli.diff.phrases import sections, unchanged
from agentreads.cli.output import inert

_COLOURS = {
    ChangeKind.LOST: Colour.RED,
    ChangeKind.CUT: Colour.YELLOW,
    ChangeKind.GAINED: Colour.GREEN,
    ChangeKind.CHANGED: Colour.DIM,
}
_MAX_PADDING = 48


def render(comparison: Comparison) -> str:
    paint = painter()
    lines = []
    for agents, total, rows, rest in sections(comparison):
        lines.append(f"{paint(agents, Colour.BOLD)}: {total}")
        name_width = min(_MAX_PADDING, max(len(row.name) for row in rows))
        token_width = max(len(row.tokens) for row in rows)
        for effect, kind, name, tokens, note in rows:
            lead = paint(f"{effect.value:7}", _COLOURS[effect])
            unit = "token " if tokens[1:] == "1" else "tokens"
            lines.append(f"  {lead} {kind:6} {name:{name_width}}  {tokens:>{token_width}} {unit}  {note}".rstrip())
        lines += [f"  {rest}", ""] if rest else [""]
    lines.append(unchanged(comparison))
    return "\n".join(map(inert, lines)).rstrip() + "\n"
