"""What each single read of a file adds to a session. Files that bring the same are simulated once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from agentreads.analysis.projects.layout import is_instruction_file, launch_marks
from agentreads.analysis.projects.project import Project
from agentreads.files.disk import Kind
from agentreads.files.paths import chain, child, is_inside, parent
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import load_tokens
from agentreads.loading.scopes import matching_files_with_ignored, places_named
from agentreads.model.activation import Scope
from agentreads.model.agent import Agent
from agentreads.model.launch import Touch
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import SkillStatus

_MAX_MIXES = 5  # Of scopes in one folder, the heaviest first. Past them, only a mix with a new scope is tried.
_MAX_TRIED = 3  # Files that bring the same. An agent may refuse to read some.


class Read(NamedTuple):
    path: str  # A file, or a folder that holds nothing but instructions.
    load: Load
    tokens: int  # Of the whole session, afterwards.


class Waiting(NamedTuple):
    reads: list[Read]  # Those that add something.
    unmatched: list[ContextFile]  # Rules that wait for a file that is not there yet.


def waiting(fs: Snapshot, project: Project, agent: Agent, started: Load) -> Waiting:
    found = [each for each in search(fs, project, agent, started) if each]
    reads = [each for each in found if isinstance(each, Read)]
    return Waiting(reads, [each for each in found if not isinstance(each, Read)])


def search(fs: Snapshot, project: Project, agent: Agent, started: Load) -> Iterator[Read | ContextFile | None]:
    """The parts of `Waiting`, one by one. None is a pause, in which a server can do other work."""
    if not agent.loads_on_touch:
        return
    launch, root, loads, matches = started.launch, project.root, [started], {}
    folders = _marked_folders(fs, project, agent, started)
    for folder in folders:
        loads.append(agent.load(fs, launch._replace(cwd=folder)))
        yield None
    rules, weights = _scopes(loads)
    for scope in weights:
        matches[scope] = matching_files_with_ignored(fs, root, scope)
        yield None if any(git_sees(fs, root, path) for path in matches[scope]) else rules.get(scope)
    at_start = load_tokens(agent, started)
    for touches in _candidates(fs, project, [launch.cwd, *folders], matches, weights):
        for touch in touches:
            load = agent.load(fs, launch._replace(touches=(touch,)))
            if (tokens := load_tokens(agent, load)) > at_start:
                yield Read(touch.file or touch.folder, load, tokens)
                break
        yield None


def _marked_folders(fs: Snapshot, project: Project, agent: Agent, started: Load) -> list[str]:
    """Below the start, with something of the agent's. Those in skills and fixtures too: a read there costs as much."""
    cwd, marks = started.launch.cwd, (*launch_marks(agent), *started.extra_names)
    found = set()
    for first in {mark.partition("/")[0] for mark in marks}:
        for folder in map(parent, places_named(fs, project.root, first)):
            if folder != cwd and is_inside(folder, cwd) and not project.excludes(fs, folder, "/"):
                found.add(folder)
    return sorted(folder for folder in found if any(fs.entry(child(folder, mark)).exists for mark in marks))


def _scopes(loads: Iterable[Load]) -> tuple[dict[Scope, ContextFile], dict[Scope, int]]:
    """The rules that wait, and about how many bytes each scope brings. The outermost launch speaks for a file."""
    rules, weights, seen = {}, {}, set()
    for load in loads:
        for file in load.files:
            scope = file.activation.scope
            if scope and file.document and file.outcome is FileOutcome.ON_DEMAND and file.path not in seen:
                seen.add(file.path)
                rules[scope], weights[scope] = file, sum(below.size for below, _ in file.document.tree())
        for skill in load.skills.skills:
            if skill.scope and skill.status is SkillStatus.ON_DEMAND:
                weights[skill.scope] = len(skill.description)
    return rules, weights


def _candidates(
    fs: Snapshot, project: Project, folders: list[str], matches: dict[Scope, tuple[str, ...]], weights: dict[Scope, int]
) -> Iterator[list[Touch]]:
    """What a read brings depends on the innermost of the folders above the file, and on the scopes that match it."""
    cwd, marked, scopes = folders[0], set(folders), list(matches)
    numbers: dict[str, list[int]] = {}
    for number, scope in enumerate(scopes):
        for path in matches[scope]:
            numbers.setdefault(path, []).append(number)
    owners = {folder: _innermost(cwd, marked, folder) for folder in set(map(parent, numbers))}
    mixes: dict[str, dict[tuple[int, ...], list[str]]] = {folder: {} for folder in folders}
    for path, mix in numbers.items():
        mixes[owners[parent(path)]].setdefault(tuple(mix), []).append(path)
    sizes = [weights[scope] for scope in scopes]
    tried: set[int] = set()
    for folder, own in mixes.items():
        if folder != cwd:
            plain = islice(_ordinary_files(fs, project.root, folder, marked), _MAX_TRIED)
            yield [Touch(parent(path), path) for path in plain] or [Touch(folder, None)]
        real = [mix for mix, paths in own.items() if _first_seen(fs, project.root, paths)]
        for rank, each in enumerate(sorted(real, key=lambda mix: -sum(sizes[number] for number in mix))):
            if rank < _MAX_MIXES or not tried.issuperset(each):
                usual = (path for path in own[each] if is_inside(path, cwd) and not is_instruction_file(path))
                tried.update(each)
                paths = _first_seen(fs, project.root, usual) or _first_seen(fs, project.root, own[each])
                yield [Touch(parent(path), path) for path in paths]


def _first_seen(fs: Snapshot, root: str, paths: Iterable[str]) -> list[str]:
    return list(islice((path for path in paths if git_sees(fs, root, path)), _MAX_TRIED))


def _innermost(cwd: str, marked: Collection[str], folder: str) -> str:
    return next(step for step in reversed(chain(cwd, folder)) if step in marked) if is_inside(folder, cwd) else cwd


def _ordinary_files(fs: Snapshot, root: str, top: str, marked: Collection[str]) -> Iterator[str]:
    """The shallowest first. An agent does not send again the instructions that it has just read as a file."""
    folders = [top]
    for folder in folders:
        for name, kind in sorted(fs.names(folder).items()):
            path = child(folder, name)
            if name.startswith(".") or name == "node_modules" or path in marked:
                continue
            if kind is Kind.FOLDER:
                folders += [path] if git_sees(fs, root, path, "/") else []
            elif kind is Kind.FILE and not is_instruction_file(path) and git_sees(fs, root, path):
                yield path
