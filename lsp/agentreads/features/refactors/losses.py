"""Which agents would get less text after a change. Each is started again, on the files as they would be."""

from __future__ import annotations

from collections.abc import Mapping

from agentreads.analysis.readers import FileView
from agentreads.files.disk import ReadError
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import MAX_FILE_SIZE, Source
from agentreads.loading.prompt import cut_offset
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix
from agentreads.model.load import ContextFile, Load
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import apply_edits

_MAX_SEGMENTS = 20_000  # Imports that multiply make millions.
_PATH_MARKS = ("@", "](", "]:")


class _Trial(Snapshot):
    """It shares the files that do not change with the snapshot that has read and parsed them already."""

    def __init__(self, before: Snapshot, changed: Mapping[str, str]) -> None:
        super().__init__({**before.buffers, **changed})
        self._before = before
        self._changed = changed

    def read_now(self, path: str) -> Source | ReadError:
        return super().read_now(path) if path in self._changed else self._before.read(path)


def losers(view: FileView, change: Fix) -> list[Agent]:
    """The body of a new skill is not lost to an agent that lists the skill."""
    own = [edit for edit in change.edits if edit.path == view.source.path]
    trial = _Trial(view.fs, {view.source.path: apply_edits(view.source.text, own), **dict(change.creates)})
    found = []
    for use in view.uses:
        after = use.agent.load(trial, use.load.launch) if use.document else use.load
        if _loses(use.load, after, change):
            found.append(use.agent)
    return found


def _loses(before: Load, after: Load, change: Fix) -> bool:
    if _listed(before) - _listed(after):
        return True
    listed = (s.reading.source for s in after.skills.skills if s.is_listed and s.reading and s.reading.source)
    bodies = [source.text for source in listed if source.path in dict(change.creates)]
    sources = (below.source for file in before.files if file.document for below, _ in file.document.tree())
    bodies += (source.parsed(Frontmatter).span.of(source.text) for source in sources)
    kept = "\n".join((*map(_sent, after.files), *bodies))
    missing = _lines("\n".join(map(_sent, before.files))) - _lines(kept)
    # A line with a path may have been rebased, and one that is inlined may have become a part of another.
    return any(line not in kept for line in missing if not any(mark in line for mark in _PATH_MARKS))


def _listed(load: Load) -> set[str]:
    return {skill.name for skill in load.skills.skills if skill.is_listed}


def _lines(text: str) -> set[str]:
    return {line.strip("\ufeff \t") for line in text.splitlines()}


def _sent(file: ContextFile) -> str:
    """The authors' own text that reaches the model, without a line that the limit cuts in two."""
    cut = cut_offset(file)
    room = MAX_FILE_SIZE if cut is None else cut
    parts = []
    segments = (segment for document in file.blocks for segment in document.segments())
    for _, segment in zip(range(_MAX_SEGMENTS), segments, strict=False):
        if len(segment.text) > room:
            parts.append("" if segment.is_marker else segment.text[: segment.text.rfind("\n", 0, room + 1) + 1])
            break
        room -= len(segment.text)
        parts.append("" if segment.is_marker else segment.text)
    return "\n".join(parts)
