"""The session in which a rule or a skill that waits arrives, or else why it does not."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.reasons import name_from
from agentreads.features.views.page import Mark, MarkKind
from agentreads.features.views.places import Location
from agentreads.features.views.skill_preview import find_skill
from agentreads.features.views.status import holds
from agentreads.files.paths import is_inside, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.scopes import matching_files
from agentreads.model.activation import Scope
from agentreads.model.agent import Agent
from agentreads.model.launch import Touch
from agentreads.model.load import FileOutcome, Load
from agentreads.model.skill import SkillStatus
from agentreads.text.wording import excerpt

_MAX_TRIED = 20  # A setting may deny the reading of some.


class Arriving(NamedTuple):
    load: Load
    marks: tuple[Mark, ...] = ()


def arriving(fs: Snapshot, root: str, agent: Agent, load: Load, path: str) -> Arriving:
    skill = find_skill(load, path)
    files = [file for file in load.files if holds(file, path)]
    if _arrives(load, path):
        return Arriving(load)
    if skill:
        scope = skill.scope if skill.status is SkillStatus.ON_DEMAND else None
        return _touched(fs, root, agent, load, path, scope) if scope else Arriving(load)
    waiting = next((file for file in files if file.outcome is FileOutcome.ON_DEMAND), None)
    if waiting is None:
        return Arriving(load)
    if waiting.activation.scope:
        return _touched(fs, root, agent, load, path, waiting.activation.scope)
    label = f"{name_from(load.launch, path)} is not here: {reasons.of_file(load, waiting).reason}"
    return Arriving(load, (Mark(0, MarkKind.NOTE, label, Location(path)),))


def _arrives(load: Load, path: str) -> bool:
    skill = find_skill(load, path)
    return skill.is_listed if skill else any(file.is_loaded and holds(file, path) for file in load.files)


def _touched(fs: Snapshot, root: str, agent: Agent, load: Load, path: str, scope: Scope) -> Arriving:
    launch, name = load.launch, name_from(load.launch, path)
    matches = matching_files(fs, root, scope, None if launch.cwd != root else _MAX_TRIED)
    for file in sorted(matches, key=lambda file: (file == path, not is_inside(file, launch.cwd)))[:_MAX_TRIED]:
        touched = agent.load(fs, launch._replace(touches=(*launch.touches, Touch(parent(file), file))))
        if _arrives(touched, path):
            label = f"After {agent.title} has read {name_from(launch, file)}, which brings in {name}"
            return Arriving(touched, (Mark(0, MarkKind.NOTE, label, Location(file)),))
    why = f"no file matches {excerpt(', '.join(scope.texts))}"
    if matches:
        why = f"reading {name_from(launch, matches[0])}, which matches, does not bring it in from here"
    return Arriving(load, (Mark(0, MarkKind.CUT, f"{name} never arrives: {why}", Location(path)),))
