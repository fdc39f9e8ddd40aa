"""Every link that resolved still does."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.files.disk import Kind
from agentreads.files.paths import child, parent


def dead_links(trial: Trial) -> Iterator[Harm]:
    before, after = trial.before, trial.after
    for folder in dict.fromkeys(parent(old) for old, _ in after.moves):
        for link in (child(folder, name) for name, kind in before.names(folder).items() if kind is Kind.LINK):
            if before.entry(link).exists and not after.entry(after.destination(link)).exists:
                yield Harm(HarmKind.DEAD_LINK, f"break the symbolic link {trial.short(link)}")
