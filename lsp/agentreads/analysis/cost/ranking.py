"""One agent's tokens at one launch, largest first. `agentreads cost` and the editor both show this record."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.analysis.arrival.portion import Portion
from agentreads.analysis.cost.reads import Read, waiting
from agentreads.analysis.cost.repeats import (
    Repeat,
    Seen,
    further_repeats,
    largest_of_each_pair,
    repeated_skills,
    repeats,
)
from agentreads.analysis.projects.project import Project
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.loading.parts import Part, file_parts, largest_first, load_parts, merged, skill_part
from agentreads.model.agent import Agent
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, FileOutcome, Load


class Touched(NamedTuple):
    part: Part
    by: str  # One file whose read brings it. Empty for a rule that no file matches yet.
    globs: tuple[str, ...] = ()  # Of a scoped rule.


class CostliestRead(NamedTuple):
    path: str
    tokens: int  # Of the whole session, afterwards.
    parts: tuple[Part, ...]  # What it adds.


class Ranking(NamedTuple):
    agent: Agent
    launch: Launch
    always: tuple[Part, ...]
    on_touch: tuple[Touched, ...]
    costliest: CostliestRead | None
    twice: tuple[Repeat, ...]  # In every request.
    twice_on_touch: tuple[Repeat, ...]

    @property
    def tokens(self) -> int:
        """What every request pays."""
        return sum(part.tokens for part in self.always)


@cached
def ranking(fs: Snapshot, project: Project, agent: Agent, launch: Launch) -> Ranking:
    started = agent.load(fs, launch)
    always = load_parts(fs, agent, started)
    seen: Seen = {}
    twice = [*repeats(fs, always, seen), *repeated_skills(started, always)]
    reads, unmatched = waiting(fs, project, agent, started)
    added = [(read, _added(fs, agent, started, read.load)) for read in reads]
    on_touch: dict[object, Touched] = {}
    files = (*unmatched, *(file for read in reads for file in read.load.files))
    globs = {file.real: file.activation.scope.texts for file in files if file.activation.scope}
    # The cheapest read that brings a part says best why it comes.
    for read, parts in sorted(added, key=lambda each: each[0].tokens):
        for part in parts:
            on_touch.setdefault(part.key, Touched(part, read.path, globs.get(part.path, ())))
    for part in (part for rule in unmatched for part in file_parts(fs, _as_if_sent(agent, rule))):
        on_touch.setdefault(part.key, Touched(part, "", globs.get(part.path, ())))
    later = [each for parts in dict.fromkeys(parts for _, parts in added) for each in further_repeats(fs, parts, seen)]
    return Ranking(
        agent,
        launch,
        tuple(largest_first(always)),
        tuple(sorted((each for each in on_touch.values() if each.part.tokens), key=lambda each: -each.part.tokens)),
        _costliest(added),
        largest_of_each_pair(twice),
        largest_of_each_pair(later),
    )


def _added(fs: Snapshot, agent: Agent, started: Load, load: Load) -> tuple[Part, ...]:
    parts = [part for file in load.files if file.is_on_touch for part in file_parts(fs, file)]
    listed = {skill.path for skill in started.skills.skills if skill.is_listed}
    skills = (skill for skill in load.skills.skills if skill.is_listed and skill.path not in listed)
    return tuple(merged([*parts, *(skill_part(agent, load, skill) for skill in skills)]))


def _as_if_sent(agent: Agent, rule: ContextFile) -> ContextFile:
    return rule._replace(outcome=FileOutcome.LOADED, sent=Portion(agent, rule.document).blocks if rule.document else ())


def _costliest(added: list[tuple[Read, tuple[Part, ...]]]) -> CostliestRead | None:
    if not added:
        return None
    read, parts = max(added, key=lambda each: each[0].tokens)
    return CostliestRead(read.path, read.tokens, tuple(largest_first(parts)))
