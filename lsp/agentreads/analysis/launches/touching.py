"""Touching one real file for each scope, all in one launch."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.launches.running import CheckResult, check_file, check_touches
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.analysis.projects.project import Project
from agentreads.files.paths import is_inside, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.clues import Shortlist
from agentreads.loading.prompt import file_tokens, load_tokens
from agentreads.loading.scopes import matching_files
from agentreads.model.activation import Scope
from agentreads.model.agent import Agent
from agentreads.model.launch import Touch
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.rules.subjects import Touched


def sample(fs: Snapshot, root: str, scope: Scope) -> str | None:
    """The file that stands for all that the scope matches."""
    return next(iter(matching_files(fs, root, scope, 1)), None)


def check_scopes(fs: Snapshot, project: Project, agent: Agent, started: Load) -> list[CheckResult]:
    """Of the rules that wait at this launch and belong to its folder. Those further out have a launch of their own."""
    cwd, root, site = started.launch.cwd, project.root, project.site
    files = started.files if cwd == root else started.with_outer_rules_folded().files
    waiting = [file for file in files if file.outcome is FileOutcome.ON_DEMAND]
    own = [file for file in waiting if cwd == root or is_inside(file.path, cwd) or _is_linked_from(file, cwd)]
    scopes = filter(None, (file.activation.scope for file in own))
    paths = [path for path in dict.fromkeys(sample(fs, root, scope) for scope in scopes) if path]
    if not paths:
        return []
    load = agent.load(fs, project.launch(cwd, tuple(Touch(parent(path), path) for path in paths)))
    arrived = [file for file in load.files if file.is_on_touch and file.blocks]
    found = [check_file(fs, site, agent, file) for file in arrived if file.activation.scope]
    if site.token_budget:  # No other rule asks what comes together.
        found.append(check_touches(fs, site, agent, list(_apart(fs, load_tokens(agent, started), paths, arrived))))
    return found


def _is_linked_from(file: ContextFile, folder: str) -> bool:
    return file.activation.scope is not None and folder in file.activation.scope.bases


def _apart(fs: Snapshot, at_start: int, paths: list[str], arrived: list[ContextFile]) -> Iterator[Touched]:
    """What each touch would have brought, had it been the only one."""
    nested = [(launch_folder_of(file.path), file_tokens(file)) for file in arrived if not file.activation.scope]
    scopes = {file: file.activation.scope for file in arrived if file.activation.scope}
    shortlist = Shortlist((text, file) for file, scope in scopes.items() for text in scope.texts)
    for path in paths:
        rules = tuple(file for file in shortlist.for_path(path) if scopes[file].matches(fs, path))
        yield Touched(path, at_start + sum(tokens for home, tokens in nested if is_inside(path, home)), rules)
