"""Every link, symbolic link and manifest entry that resolved still does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import EditedFile, Trial
from agentreads.model.finding import Move
from agentreads.syntax.prose import is_prose
from agentreads.text.wording import excerpt

_LINK_MARKS = r"(?i)\]\(|\]:|(?:src|href)\s*="
_REACH = 1024  # From an edit to the start of a link that it lies in.


def dead_links(trial: Trial) -> Iterator[Harm]:
    """Most fixes move nothing and touch no link. They pay for no search, and import none."""
    moves = [Move(*move) for move in trial.after.moves]
    if moves:
        yield from _broken_by_moves(trial, moves)
    if any(map(_touches_links, trial.edited)):
        yield from _broken_by_edits(trial, moves)


def _broken_by_moves(trial: Trial, moves: list[Move]) -> Iterator[Harm]:
    from agentreads.analysis.references.following import followers
    from agentreads.analysis.references.inventory import inventory

    before, after = trial.before, trial.after
    for link in inventory(before, trial.project.root).links:
        was = before.entry(link)
        if was.exists and after.entry(after.destination(link)).real != after.destination(was.real):
            yield Harm(HarmKind.DEAD_LINK, f"break the symbolic link {trial.short(link)}")
    edited = {file.before.path: file.edits for file in trial.edited}
    for source, (edits, doubtful) in followers(before, trial.project, moves):
        for span in (*(edit.span for edit in edits), *(() if is_prose(source.path) else doubtful)):
            if not any(span.touches(edit.span) for edit in edited.get(source.path, ())):
                yield _dead(trial, span.of(source.text), source.path)


def _touches_links(file: EditedFile) -> bool:
    around = (
        file.before.text[max(file.before.text.rfind("\n", 0, start), start - _REACH, 0) : end]
        for _, (start, end), _ in file.edits
    )
    return any(re.search(_LINK_MARKS, text) for text in around)


def _writes_links(file: EditedFile) -> bool:
    return any(re.search(_LINK_MARKS, edit.text) for edit in file.edits)


def _broken_by_edits(trial: Trial, moves: list[Move]) -> Iterator[Harm]:
    """A link may go with its text, and a dead one may be copied. The harm is a dead one in place of a live one."""
    from agentreads.analysis.references.file_references import link_targets
    from agentreads.analysis.references.moving import new_place

    before, after, root = trial.before, trial.after, trial.project.root
    # A batch may edit hundreds of files, and a link in one of them.
    apart = [] if moves else [file for file in trial.edited if not (_touches_links(file) or _writes_links(file))]
    same = {file.before.path for file in apart}
    old = [link for file in trial.edited if file.before.path not in same for link in link_targets(file.before, root)]
    new = [
        (source, *link) for source in trial.written if source.path not in same for link in link_targets(source, root)
    ]
    lost = Counter(new_place(before, target, moves) for _, target in old if before.entry(target).exists)
    lost -= Counter(target for _, _, target in new)
    was_dead = {path for path, target in old if not before.entry(target).exists}
    for source, path, target in new if lost else ():
        if path not in was_dead and not after.entry(target).exists:
            yield _dead(trial, path, after.origin(source.path) or source.path)


def _dead(trial: Trial, written: str, path: str) -> Harm:
    return Harm(HarmKind.DEAD_LINK, f"break the path {excerpt(written)} in {trial.short(path)}")
