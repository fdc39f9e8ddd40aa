"""The differences between two snapshots in what each agent reads, each told once however many launches have it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from agentreads.analysis.arrival.subagents import subagent_arrivals
from agentreads.analysis.arrival.totals import Arrival, Arrivals, Subject, file_arrivals, skill_arrivals
from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.launches.jobs import Launched
from agentreads.analysis.launches.touching import sample
from agentreads.analysis.launches.walk import walk
from agentreads.analysis.projects.project import Project, open_project
from agentreads.cli.diff.published import published_arrivals
from agentreads.cli.diff.scopes import reworded
from agentreads.files.paths import SEP
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import load_tokens
from agentreads.model.agent import Agent
from agentreads.model.skill import SkillSet


class ChangeKind(Enum):
    """The worst comes first."""

    LOST = "lost"
    CUT = "cut"
    GAINED = "gained"
    CHANGED = "changed"


class Change(NamedTuple):
    effect: ChangeKind
    subject: Subject
    before: Arrival
    after: Arrival
    cwd: str  # The outermost launch that has it. The amounts are those of that launch.
    launches: int = 1
    is_published: bool = False  # It reaches only those who install the skill or its plugin.

    @property
    def kind(self) -> str:
        return (self.before if self.effect is ChangeKind.LOST else self.after).kind

    @property
    def added_tokens(self) -> int:
        return self.after.tokens - self.before.tokens


class AgentChanges(NamedTuple):
    agent: Agent
    tokens_before: int  # When it is started at the root.
    tokens_after: int
    changes: list[Change]


class Comparison(NamedTuple):
    root: str
    revision: str  # As the user wrote it.
    commit: str
    agents: list[AgentChanges]
    until: str | None = None  # The second commit. None: the working tree.


def compare(old: Snapshot, new: Snapshot, project: Project, on_step: Callable[[], None] | None) -> list[AgentChanges]:
    project = open_project(new, project.root, project.site.host, project.settings, old)
    launches = {project.root}
    steps: dict[Snapshot, list[object]] = {old: [], new: []}
    for side, step in ((fs, step) for fs in (old, new) for step in walk(fs, project, project.root)):
        if isinstance(step, Launched):
            launches.add(step.folder)
        elif step:
            steps[side].append(step)
        if on_step:
            on_step()
    folders = sorted(launches, key=lambda folder: (folder.count(SEP), folder))

    def of_agent(agent: Agent) -> AgentChanges:
        had, gets = (published_arrivals(fs, project, agent, steps[fs]) for fs in (old, new))
        return _with_published(_of_agent(old, new, project, agent, folders, on_step), had, gets, project.root)

    return [changes for _, changes in for_each_agent(project.agents, of_agent)]


def _with_published(launched: AgentChanges, had: Arrivals, gets: Arrivals, root: str) -> AgentChanges:
    """What a launch in the repository shows is not told again."""
    told = {change.subject.path for change in launched.changes}
    more = [each._replace(is_published=True) for each in _differences(had, gets, root) if each.subject.path not in told]
    return launched._replace(changes=sorted([*launched.changes, *more], key=_rank))


def _of_agent(
    old: Snapshot, new: Snapshot, project: Project, agent: Agent, folders: list[str], on_step: Callable[[], None] | None
) -> AgentChanges:
    at_root = project.launch(project.root)
    changes: dict[tuple[ChangeKind, Subject], Change] = {}
    of_skills: dict[tuple[SkillSet, SkillSet], list[Change]] = {}
    for folder in folders:
        before, after = (agent.load(fs, project.launch(folder)) for fs in (old, new))
        skills = (before.skills, after.skills)
        if skills not in of_skills:
            listings = (skill_arrivals(fs, agent, each, at_root) for fs, each in zip((old, new), skills, strict=True))
            of_skills[skills] = list(_differences(next(listings), next(listings), folder))
        had, gets = file_arrivals(old, agent, before), file_arrivals(new, agent, after)
        _compare_scopes(old, new, project.root, had, gets)
        of_files = _differences(had, gets, folder)
        subagents = subagent_arrivals(old, before.subagents, at_root), subagent_arrivals(new, after.subagents, at_root)
        for change in (*of_files, *of_skills[skills], *_differences(*subagents, folder)):
            first = changes.get(key := (change.effect, change.subject))
            changes[key] = first._replace(launches=first.launches + 1) if first else change
        if on_step:
            on_step()
    tokens_before, tokens_after = (load_tokens(agent, agent.load(fs, at_root)) for fs in (old, new))
    return AgentChanges(agent, tokens_before, tokens_after, sorted(changes.values(), key=_rank))


def _compare_scopes(old: Snapshot, new: Snapshot, root: str, had: Arrivals, gets: Arrivals) -> None:
    """Notes on each side what a change of scope, or of the files that it matches, does to a rule that both have."""
    for subject, before in had.items():
        after = gets.get(subject)
        if not (after and before.arrives and after.arrives and (before.is_scoped or after.is_scoped)):
            continue
        words = reworded(before.activation, after.activation)
        did_fire, fires = _fires(old, root, before), _fires(new, root, after)
        if did_fire and not fires:
            gets[subject] = Arrival(after.kind, reason="; ".join(filter(None, (words, "no file matches its scope"))))
        elif fires and not did_fire:
            had[subject] = Arrival(before.kind)
            gets[subject] = after._replace(reason=words or "a file now matches its scope")
        elif words:
            gets[subject] = after._replace(reason=words)


def _fires(fs: Snapshot, root: str, arrival: Arrival) -> bool:
    scope = arrival.activation.scope
    return scope is None or sample(fs, root, scope) is not None


def _rank(change: Change) -> tuple[int, int, str, str]:
    return (
        list(ChangeKind).index(change.effect),
        change.cwd.count(SEP),
        change.subject.path,
        change.subject.skill or "",
    )


def _differences(old: Arrivals, new: Arrivals, folder: str) -> Iterator[Change]:
    for subject, known in (old | new).items():
        absent = Arrival(known.kind)
        before, after = old.get(subject, absent), new.get(subject, absent)
        if before != after and (effect := _effect(before, after)):
            yield Change(effect, subject, before, after, folder)


def _effect(before: Arrival, after: Arrival) -> ChangeKind | None:
    if before.arrives != after.arrives:
        return ChangeKind.GAINED if after.arrives else ChangeKind.LOST
    if after.cut > before.cut:
        return ChangeKind.CUT
    is_same = (before.tokens, before.cut, before.text_hash) == (after.tokens, after.cut, after.text_hash)
    return ChangeKind.CHANGED if after.arrives and not is_same else None
