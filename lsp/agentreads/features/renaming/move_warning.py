"""The one message that tells what a move leaves for the user to do."""

from __future__ import annotations

from agentreads.analysis.gate import told
from agentreads.analysis.references.moving import destination
from agentreads.analysis.workspace import Workspace
from agentreads.features.renaming.moves import Plan
from agentreads.text.units import Unit
from agentreads.text.wording import listed, printable

_MAX_NAMED = 10
_MAX_LINES = 3


def move_warning(workspace: Workspace, plan: Plan) -> str:
    """Empty if nothing is left. It is read after the move, so files have their new names."""

    def short(path: str) -> str:
        project = workspace.project_at(workspace.folders[0]) if len(workspace.folders) == 1 else None
        return printable((project or workspace.project_of(path)).site.short(destination(path, plan.moves)))

    sentences = [printable(sentence) for sentence in plan.unportable[:_MAX_NAMED]]
    if plan.links:
        what = "link" if len(plan.links) == 1 else "links"
        names = _some([short(link) for link in plan.links])
        sentences.append(f"This move breaks the symbolic {what} {names}, which an editor cannot update.")
    lines: dict[str, dict[str, None]] = {}
    for place in plan.left:
        if source := workspace.fs.source(place.path):
            line = source.lines.position(place.span.start, Unit.UTF16).line + 1
            lines.setdefault(place.path, {})[str(line)] = None
    if lines:
        names = _some([f"{short(path)}:{_numbers(list(own))}" for path, own in lines.items()])
        sentences.append(f"Check the paths and names that were not rewritten, in {names}.")
    if plan.harms:
        sentences.append(f"With this {'move' if plan.moves else 'name'}, {told(plan.harms)}.")
    return " ".join(sentences)


def _numbers(lines: list[str]) -> str:
    return ",".join(lines[:_MAX_LINES]) + ("…" if len(lines) > _MAX_LINES else "")


def _some(names: list[str]) -> str:
    more = len(names) - _MAX_NAMED
    return listed([*names[:_MAX_NAMED], f"{more} more"] if more > 1 else names)
