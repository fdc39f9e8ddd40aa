"""The gate that every edit passes: apply it to a draft, load the files again, and compare.

Each promise is a module with one function from a `Trial` to the `Harm` that breaks it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from agentreads.analysis.gate.harm import IN_A_SUBFOLDER, Harm
from agentreads.analysis.gate.links import dead_links
from agentreads.analysis.gate.losses import losses
from agentreads.analysis.gate.names import shared_names
from agentreads.analysis.gate.preloads import lost_preloads
from agentreads.analysis.gate.privacy import exposures
from agentreads.analysis.gate.prose import buried_prose
from agentreads.analysis.gate.repeats import repeats
from agentreads.analysis.gate.subagents import lost_subagents
from agentreads.analysis.gate.templates import unfilled
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.gate.words import lost_words
from agentreads.analysis.projects.project import Project
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Fix
from agentreads.text.wording import listed

_MAX_TOLD = 2


def harms(fs: Snapshot, project: Project, fix: Fix, near: Iterable[str] = ()) -> list[Harm]:
    """All that one change would cost. `near` names files that import those that it edits, if any are known."""
    trial = Trial(fs, project, (fix,), near)
    return gathered((*harms_to_text(trial), *harms_to_readers(trial)))


def harms_to_text(trial: Trial) -> Iterator[Harm]:
    """What shows in the edited files themselves. A guess says in its own title what it does to them."""
    if all(fix.is_certain for fix in trial.fixes):
        from agentreads.analysis.gate.fields import changed_fields  # Slow to import, and most fixes are guesses.
        from agentreads.analysis.gate.rendering import changed_rendering

        for promise in (lost_words, changed_fields, buried_prose, changed_rendering):
            yield from promise(trial)


def harms_to_readers(trial: Trial) -> Iterator[Harm]:
    """What shows only once the project is loaded again."""
    for promise in (dead_links, losses, repeats, shared_names, lost_subagents, lost_preloads, exposures, unfilled):
        yield from promise(trial)


def gathered(found: Iterable[Harm]) -> list[Harm]:
    """Each harm once, for all the agents that it hits."""
    agents: dict[Harm, dict[str, None]] = {}
    for harm in found:
        agents.setdefault(harm._replace(agents=()), {}).update(dict.fromkeys(harm.agents))
    return [harm._replace(agents=_named_once(list(titles))) for harm, titles in agents.items()]


def _named_once(titles: list[str]) -> tuple[str, ...]:
    everywhere = [title for title in titles if not title.endswith(IN_A_SUBFOLDER)]
    below = [bare for title in titles if (bare := title.removesuffix(IN_A_SUBFOLDER)) not in everywhere]
    return (*everywhere, *([listed(below) + IN_A_SUBFOLDER] if below else ()))


def told(found: Sequence[Harm]) -> str:
    """For a title or a message."""
    by_subject: dict[str, list[str]] = {}
    for harm in found[:_MAX_TOLD]:
        by_subject.setdefault(listed(harm.agents) or "it", []).append(harm.text)
    parts = [f"{subject} would {listed(texts)}" for subject, texts in by_subject.items()]
    return "; ".join(parts) + (f"; and {len(found) - _MAX_TOLD:,} more" if len(found) > _MAX_TOLD else "")


def titled(fix: Fix, found: Sequence[Harm]) -> Fix:
    """Safe if nothing stands against it. Otherwise its title says what it costs."""
    if found:
        cost = told(found)
        return fix._replace(title=f"{fix.title} ({cost})", cost=cost, is_safe=False)
    return fix._replace(is_safe=fix.is_certain)
