"""Choosing the fixes that can be applied together."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.files.paths import chain, is_inside
from agentreads.model.finding import Fix
from agentreads.text.spans import Edit


def batches(fixes: Iterable[Fix]) -> list[list[Fix]]:
    """Each fix in the first batch that it fits. No two edits of a batch overlap or touch, unless they are the same."""
    found: list[_Batch] = []
    for fix in fixes:
        if not any(batch.takes(fix) for batch in found):
            found.append(_Batch())
            found[-1].takes(fix)
    return [batch.fixes for batch in found]


class _Batch:
    def __init__(self) -> None:
        self.fixes: list[Fix] = []
        self.edits: dict[str, list[Edit]] = {}
        self.reserved: set[str] = set()  # Edited by a fix that stands alone.
        self.moved: list[str] = []  # Both ends of each move.
        self.new: set[str] = set()  # Each new file and link.
        self.holders: set[str] = set()  # The folders above the new files and links.

    def takes(self, fix: Fix) -> bool:
        edits = [edit for edit in fix.edits if edit not in self.edits.get(edit.path, ())]
        ends = [end for move in fix.moves for end in move]
        if any(map(self._clashes, edits)) or any(map(self._is_busy, (*ends, *fix.new_paths))):
            return False
        if fix.stands_alone:
            if any(edit.path in self.edits for edit in fix.edits):
                return False
            self.reserved.update(edit.path for edit in edits)
        for edit in edits:
            self.edits.setdefault(edit.path, []).append(edit)
        self.moved += ends
        self.new.update(fix.new_paths)
        self.holders.update(folder for path in fix.new_paths for folder in chain(None, path)[:-1])
        self.fixes.append(fix)
        return True

    def _clashes(self, edit: Edit) -> bool:
        if edit.path in self.reserved or any(is_inside(edit.path, end) for end in self.moved):
            return True
        return any(edit.span.touches(other.span) for other in self.edits.get(edit.path, ()))

    def _is_busy(self, end: str) -> bool:
        if end in self.holders or not self.new.isdisjoint(chain(None, end)):
            return True
        is_moved = any(is_inside(end, other) or is_inside(other, end) for other in self.moved)
        return is_moved or any(is_inside(path, end) for path in self.edits)
