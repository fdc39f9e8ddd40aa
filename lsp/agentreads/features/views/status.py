"""The limit that a file is closest to."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.reasons import Fate, State
from agentreads.loading.prompt import file_size, load_tokens, tightest
from agentreads.model.agent import Agent
from agentreads.model.load import ContextFile, Load
from agentreads.model.skill import SkillStatus
from agentreads.model.usage import NEAR, Usage
from agentreads.text import wording
from agentreads.text.units import Unit

_DISTANT_LIMIT = 512 << 10

FateOf = Callable[[Load, ContextFile], Fate]


class Level(Enum):
    FINE = "fine"
    NEAR = "near"
    OVER = "over"


class Standing(NamedTuple):
    """How one agent takes the file."""

    agent: Agent
    fate: Fate
    usage: Usage | None
    size: int
    counts_tokens: bool = False  # The usage is the whole launch's, of the project's `token-budget`.

    @property
    def arrives(self) -> bool:
        return self.fate.state in (State.LOADED, State.CUT)

    @property
    def loses_text(self) -> bool:
        """To the agent's own limit."""
        return bool(self.usage and self.usage.is_over and not self.counts_tokens)

    @property
    def amount(self) -> str:
        if self.usage and self.counts_tokens:
            return f"{self.usage.used:,}/{self.usage.limit:,} tokens"
        return fraction(self.usage) if self.usage else wording.size(self.size)

    @property
    def detail(self) -> str:
        state, word, reason = self.fate
        if state is State.LOADED:
            return self.amount
        return f"{word}, {reason}" if reason else word


class Status(NamedTuple):
    agent: Agent
    text: str
    level: Level
    standings: tuple[Standing, ...]


def status(
    loads: Iterable[tuple[Agent, Load]], path: str, token_budget: int | None = None, fate_of: FateOf = reasons.of_file
) -> Status | None:
    """For the file at a real path. None if no agent meets it."""
    tightest_of: dict[Agent, Standing] = {}
    for agent, load in loads:
        for standing in _standings(agent, load, path, token_budget, fate_of):
            tightest_of[agent] = max(tightest_of.get(agent, standing), standing, key=_pressure)
    if not tightest_of:
        return None
    worst = max(tightest_of.values(), key=_pressure)
    text = f"{worst.agent.title} {worst.amount if worst.arrives or worst.usage else worst.fate.word}"
    return Status(worst.agent, text, level(worst.usage), tuple(tightest_of.values()))


def level(usage: Usage | None) -> Level:
    if usage is None or usage.share < NEAR:
        return Level.FINE
    return Level.OVER if usage.is_over else Level.NEAR


def pressing(usage: Usage | None) -> Usage | None:
    """None for a limit so high that it matters only once it is near."""
    return usage if usage and (usage.limit < _DISTANT_LIMIT or level(usage) is not Level.FINE) else None


def fraction(usage: Usage) -> str:
    """Such as `41/64 KiB`."""
    if usage.unit is not Unit.BYTES:
        return f"{usage.used:,}/{usage.limit:,} chars"
    used, _, unit = wording.size(usage.used).partition(" ")
    limit = wording.size(usage.limit)
    return f"{used}/{limit}" if limit.endswith(f" {unit}") else f"{used} {unit}/{limit}"


def _pressure(standing: Standing) -> tuple[bool, float, bool]:
    return (standing.loses_text, standing.usage.share if standing.usage else 0, standing.arrives)


def _standings(agent: Agent, load: Load, path: str, token_budget: int | None, fate_of: FateOf) -> Iterable[Standing]:
    for file in load.files:
        if holds(file, path):
            usage = pressing(tightest(load, file)) if file.usage else None
            standing = Standing(agent, fate_of(load, file), _as_asked(load, file, usage), file_size(file))
            yield standing
            if token_budget and file.is_loaded:
                yield standing._replace(usage=Usage(load_tokens(agent, load), token_budget), counts_tokens=True)
    for skill in load.skills.skills:
        if skill.reading and skill.reading.source and skill.reading.source.path == path:
            fate = reasons.of_skill(load, skill)
            usage = skill.reading.size_limit if skill.is_listed or skill.status is SkillStatus.HIDDEN else None
            yield Standing(agent, fate, pressing(usage), skill.reading.source.size)
    if (subagent := load.subagents.at(path)) and subagent.source:
        yield Standing(agent, reasons.of_subagent(load.launch, subagent), None, subagent.source.size)


def _as_asked(load: Load, file: ContextFile, usage: Usage | None) -> Usage | None:
    """Earlier files take no more than a shared limit, but all their text must fit before this file does."""
    if usage is None or usage is not file.usage or not usage.before:
        return usage
    earlier = takewhile(lambda each: each is not file, load.files)
    return usage._replace(before=sum(each.usage.own for each in earlier if each.usage))


def holds(file: ContextFile, path: str) -> bool:
    """Whether the file at a real path is this context file, or one that it imports."""
    return file.real == path or bool(file.document and any(d.source.path == path for d, _ in file.document.tree()))
