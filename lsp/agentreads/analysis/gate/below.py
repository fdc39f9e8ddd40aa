"""Which launches below the changed files a trial compares too. A monorepo has too many to compare them all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from agentreads.analysis.arrival.totals import Arrivals, Subject, file_arrivals
from agentreads.analysis.gate.preloads import withdraws_a_skill
from agentreads.analysis.launches.jobs import Launched, launch_loads
from agentreads.analysis.launches.walk import walk
from agentreads.analysis.projects.layout import is_instruction_file, is_skill_name, launch_folder_of
from agentreads.files.paths import chain, is_inside, name_of
from agentreads.loading.what_if import if_started_in
from agentreads.model.agent import Agent
from agentreads.model.load import Load

if TYPE_CHECKING:
    from agentreads.analysis.gate.trial import Comparison, Trial


def launches_below(trial: Trial, on_the_way: list[Comparison]) -> Iterator[tuple[Agent, Load]]:
    root = trial.project.root
    may_be_anywhere = bool(trial.after.moves) or (not trial.near and not all(map(is_instruction_file, trial.touched)))
    yield from _crowded(trial, on_the_way, may_be_anywhere)
    yield from _preloading(trial, on_the_way)
    is_reshaped = any(_shape(each.had) != _shape(each.gets) for each in on_the_way)
    if may_be_anywhere:  # Any file may import these.
        yield from _samples(trial, {root})
    elif is_reshaped and not all(is_skill_name(name_of(path)) for path in trial.touched):
        places = filter(is_instruction_file, (*trial.touched, *trial.near))
        yield from _samples(trial, {max(launch_folder_of(path), root, key=len) for path in places})


def _crowded(trial: Trial, on_the_way: list[Comparison], may_be_anywhere: bool) -> Iterator[tuple[Agent, Load]]:
    """Those whose shared limit the changes may reach. What an edit adds counts even if another one makes room."""
    freed = {file.before.path: file.freed for file in trial.edited}
    added = sum(file.after.size - file.before.size for file in trial.edited) + sum(freed.values())
    growths: dict[Agent, int] = {}
    tops = set()
    for each in (each for each in on_the_way if each.agent.shares_limit):
        own = _size(each.after) - _size(each.before) + sum(freed.get(subject.path, 0) for subject in each.had)
        if (growth := max(own, added) if may_be_anywhere else own) > 0:
            growths[each.agent] = max(growth, growths.get(each.agent, 0))
            tops.add(each.before.launch.cwd)
    for folder in _folders(trial, tops):
        for agent, growth in growths.items():
            load = if_started_in(trial.before, agent, folder, trial.project.site.host)
            if any(usage.used + growth > usage.limit for usage in load.usages):
                yield agent, load


def _preloading(trial: Trial, on_the_way: list[Comparison]) -> Iterator[tuple[Agent, Load]]:
    """Those whose subagents may ask for a skill from further up."""
    tops = {each.before.launch.cwd for each in on_the_way if withdraws_a_skill(trial, each)}
    loads = (each for folder in _folders(trial, tops) for each in launch_loads(trial.before, trial.project, folder))
    asking = ((agent, load) for agent, load in loads if any(each.skills for _, each in load.subagents.defined))
    return iter({(agent, load.skills, load.subagents): (agent, load) for agent, load in asking}.values())


def _samples(trial: Trial, tops: set[str]) -> Iterable[tuple[Agent, Load]]:
    """The launches are of a few kinds. The fullest of each kind stands for the others."""
    changes = trial.after.changes
    samples: dict[object, tuple[Agent, Load]] = {}
    for folder in _folders(trial, tops):
        for agent, load in launch_loads(trial.before, trial.project, folder):
            paths = [subject.path for subject in file_arrivals(trial.before, agent, load)]
            shared = frozenset(path for path in paths if not is_inside(path, folder) or changes(path))
            names = tuple((name_of(file.path), file.outcome) for file in load.files)
            kind = (agent, bool(load.launch.touches), names, shared, any(map(changes, load.skills.paths)))
            if kind not in samples or _size(load) > _size(samples[kind][1]):
                samples[kind] = (agent, load)
    return samples.values()


def _folders(trial: Trial, tops: set[str]) -> Iterator[str]:
    outermost = [top for top in tops if tops.isdisjoint(chain(None, top)[:-1])]
    steps = (step for top in sorted(outermost) for step in walk(trial.before, trial.project, top))
    return (step.folder for step in steps if isinstance(step, Launched) and step.folder not in trial.on_the_way)


def _shape(arrivals: Arrivals) -> dict[Subject, int]:
    return {subject: arrival.copies for subject, arrival in arrivals.items() if arrival.arrives}


def _size(load: Load) -> int:
    return sum(file.document.size for file in load.files if file.document)
