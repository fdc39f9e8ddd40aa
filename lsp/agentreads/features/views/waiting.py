"""Rules and skills that would wait for ever, since no file can match their globs."""

from __future__ import annotations

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.causes import globs_of
from agentreads.analysis.arrival.reasons import Fate, State
from agentreads.files.paths import is_inside
from agentreads.files.snapshot import Snapshot
from agentreads.loading.scopes import matching_files
from agentreads.loading.unseen import may_match_unseen
from agentreads.model.activation import Scope
from agentreads.model.load import ContextFile, FileOutcome, Load


def never_matched(fs: Snapshot, root: str, scope: Scope | None) -> Fate | None:
    if scope is None or matching_files(fs, root, scope, 1) or may_match_unseen(fs, root, scope):
        return None
    # The user's own rules are meant for other projects too.
    state = State.FAILED if is_inside(scope.path, root) else State.IDLE
    return Fate(state, "never loads", f"no file matches {globs_of(scope)}")


def file_fate(fs: Snapshot, root: str, load: Load, file: ContextFile) -> Fate:
    scope = file.activation.scope if file.outcome is FileOutcome.ON_DEMAND else None
    return never_matched(fs, root, scope) or reasons.of_file(load, file)
