"""Choosing the fixes that can be applied together."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.files.paths import is_inside
from agentreads.model.finding import Finding, Fix
from agentreads.text.spans import Edit


def first_fix(finding: Finding, *, unsafe: bool) -> Fix | None:
    return next((fix for fix in finding.fixes if fix.is_safe or unsafe), None)


def compatible_fixes(findings: Iterable[Finding], *, unsafe: bool) -> list[Fix]:
    """One round: each finding's first eligible fix, less those that clash with one taken before. Safe ones go first.

    No two of the edits overlap or touch, and an edit that several fixes share stays with the first. Edits name the
    paths from before the moves. What is left out is offered again by the next check, if it is still needed.
    """
    offered = filter(None, (first_fix(finding, unsafe=unsafe) for finding in findings))
    taken = _Round()
    for fix in sorted(offered, key=lambda fix: not fix.is_safe):
        taken.offer(fix)
    return taken.fixes


class _Round:
    def __init__(self) -> None:
        self.fixes: list[Fix] = []
        self.edits: dict[str, list[Edit]] = {}
        self.reserved: set[str] = set()  # Edited by a fix that stands alone.
        self.moved: list[str] = []  # Both ends of each move.

    def offer(self, fix: Fix) -> None:
        edits = tuple(edit for edit in fix.edits if edit not in self.edits.get(edit.path, ()))
        ends = [end for move in fix.moves for end in move]
        if not (edits or ends) or any(self._clashes(edit) for edit in edits) or any(map(self._is_busy, ends)):
            return
        if fix.stands_alone:
            if any(edit.path in self.edits for edit in fix.edits):
                return
            self.reserved.update(edit.path for edit in edits)
        for edit in edits:
            self.edits.setdefault(edit.path, []).append(edit)
        self.moved += ends
        self.fixes.append(fix._replace(edits=edits))

    def _clashes(self, edit: Edit) -> bool:
        if edit.path in self.reserved or any(is_inside(edit.path, end) for end in self.moved):
            return True
        return any(edit.span.touches(other.span) for other in self.edits.get(edit.path, ()))

    def _is_busy(self, end: str) -> bool:
        is_moved = any(is_inside(end, other) or is_inside(other, end) for other in self.moved)
        return is_moved or any(is_inside(path, end) for path in self.edits)
