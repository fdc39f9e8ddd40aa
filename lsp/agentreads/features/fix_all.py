"""Every safe fix in one file, and those that they bring to light."""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import pairwise

from agentreads.analysis.fix_rounds import MAX_ROUNDS
from agentreads.analysis.fixing import compatible_fixes, first_fix
from agentreads.analysis.pointers import can_rewrite
from agentreads.analysis.workspace import Workspace
from agentreads.model.finding import Severity
from agentreads.text.lines import LineIndex
from agentreads.text.spans import Edit, Span, apply_edits

_MAX_RECHECKED = 1 << 18  # The editor waits while each round checks the whole text. What is left takes another call.


def fix_all(workspace: Workspace, path: str) -> list[Edit]:
    """Against the text as it stands. Nothing if the fixes never come to an end.

    The rounds run in the workspace's own snapshot, so that they see what the diagnostics see and share their work.
    """
    fs = workspace.fs
    source = fs.source(path)
    edits = _round(workspace, path, source.path) if source and can_rewrite(source) else []
    if source is None or not edits:
        return []
    buffer, text = fs.buffers.get(source.path), source.text
    try:
        for number in range(MAX_ROUNDS):
            text = apply_edits(text, edits)
            if number * len(text) > _MAX_RECHECKED:
                return _difference(source.path, source.text, text)
            fs.set_buffer(source.path, text)
            if not (following := _round(workspace, path, source.path)):
                return _difference(source.path, source.text, text) if number else edits
            edits = following
        return []
    finally:
        fs.set_buffer(source.path, buffer)


def _round(workspace: Workspace, path: str, real: str) -> list[Edit]:
    """It may run on each save, so it changes no other file. Hints are left alone, as `check --fix` leaves them."""
    findings = [
        finding
        for finding in workspace.findings_in(path)
        if finding.severity > Severity.HINT and (fix := first_fix(finding, unsafe=False))
        if not fix.moves and all(edit.path == real for edit in fix.edits)
    ]
    return [edit for fix in compatible_fixes(findings, unsafe=False) for edit in fix.edits]


def _difference(path: str, old: str, new: str) -> list[Edit]:
    """By lines, so that the cursor and the marks in other lines stay where they are."""
    cuts = [[*LineIndex(text).starts, len(text)] for text in (old, new)]
    lines = [[text[a:b] for a, b in pairwise(own)] for text, own in zip((old, new), cuts, strict=True)]
    return [
        Edit(path, Span(cuts[0][start], cuts[0][end]), "".join(lines[1][new_start:new_end]))
        for change, start, end, new_start, new_end in SequenceMatcher(None, lines[0], lines[1]).get_opcodes()
        if change != "equal"
    ]
