"""No fix gives a file a name that is a neighbour's on Windows and macOS."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.files.portable_names import twins
from agentreads.files.spellings import folded


def new_twins(trial: Trial) -> Iterator[Harm]:
    """A file that only changes its case had those twins before."""
    moved = [new for old, new in trial.after.moves if folded(old) != folded(new)]
    for path in (*moved, *(path for fix in trial.fixes for path in fix.new_paths)):
        for twin in twins(trial.after, path):
            if twin != path:
                yield Harm(HarmKind.TWIN, f"take the name of {trial.short(twin)} on Windows and macOS")
