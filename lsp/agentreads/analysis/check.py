"""Checking files and folders once, with the repository judged alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from agentreads.agents import AGENTS
from agentreads.analysis.findings.merge import merge
from agentreads.analysis.launches.jobs import Job, launch_loads
from agentreads.analysis.launches.running import CheckResult
from agentreads.analysis.launches.walk import Nested, jobs_of, walk
from agentreads.analysis.launches.workers import prove_fixes, run_jobs
from agentreads.analysis.projects.hosts import repository_alone
from agentreads.analysis.projects.layout import is_context_name, is_instruction_file, is_skill_name, launch_folder_of
from agentreads.analysis.projects.project import Project, open_project, project_root, taking_fixtures, without_hints
from agentreads.analysis.projects.samples import holds_fixtures, is_fixture
from agentreads.config.baseline import Baseline, Entry, read_baseline, unmatched
from agentreads.config.settings import Settings
from agentreads.config.settings_file import read_settings_file
from agentreads.files.paths import chain, child, is_inside, name_of, parent
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Place, Severity
from agentreads.records import NamedTuple
from agentreads.syntax.prose import is_prose

_MAX_CREATING_FIXES = 25
_MAX_NEW_FILES = 200
_MAX_RELOADED_FILES = 600


class SettingsError(Exception):
    def __init__(self, errors: tuple[Place, ...]) -> None:
        self.errors = errors


class Target(NamedTuple):
    path: str  # Absolute, with every link but the last part resolved.
    stand_in: str | None = None  # For a file outside a repository: the folder to take for the root.


class Report(NamedTuple):
    findings: list[Finding]  # Sorted by place.
    read: set[str]  # The files that were checked.
    projects: tuple[Project, ...] = ()
    stale: tuple[tuple[str, Entry], ...] = ()  # A baseline's entries that no longer match, each with its root.


def project_at(fs: Snapshot, folder: str, flags: Settings) -> Project:
    """Raises SettingsError."""
    root = project_root(fs, folder)
    from_file, errors = read_settings_file(fs, root)
    if errors:
        raise SettingsError(errors)
    return open_project(fs, root, repository_alone(root, flags.home), from_file.under(flags))


def check(
    fs: Snapshot,
    targets: Iterable[Target],
    flags: Settings,
    on_step: Callable[[], None] | None = None,
    fixes_from: Severity | None = Severity.HINT,
    *,
    is_fixing: bool = False,
    fixes_named: int | None = None,
) -> Report:
    """Raises SettingsError. `on_step` is called for each folder and each batch of work.

    `fixes_from` is the least severity that is shown. Findings below it may be left out, and come with no fixes, since
    proving those takes time. With None, every finding comes, and no fix.
    `fixes_named` is how many of a finding's fixes the report names, if not all.
    """
    findings: dict[tuple[object, ...], Finding] = {}
    read: set[str] = set()
    projects = []
    stale: list[tuple[str, Entry]] = []
    step = on_step or (lambda: None)
    pending = projects_of(fs, targets, flags)
    while pending:
        project, paths = pending.popitem()
        has_baseline = not flags.ignores_baseline and read_baseline(fs, project.root) != Baseline()
        if has_baseline and (errors := read_baseline(fs, project.root).errors):
            raise SettingsError(errors)
        if fixes_from and fixes_from > Severity.HINT and not has_baseline:
            project = without_hints(fs, project)
        nested: list[str] = []
        found = _results(fs, project, paths, nested, step)
        for root in nested:
            if any(is_inside(root, path) for path in paths):
                pending.setdefault(project_at(fs, root, flags), []).append(root)
        is_asked_about = _asked_about(fs, project, paths, found)
        own = merge(fs, project, found, within=is_asked_about)
        wanted = own if is_fixing else _with_few_new_files(fs, project, own)
        for finding in with_proven_fixes(fs, project, wanted, fixes_from, fixes_named, may_fork=True):
            findings.setdefault((finding.path, finding.span, finding.code, finding.message), finding)
        projects.append(project)
        for entry in unmatched(fs, project.root, own) if has_baseline else ():
            if is_asked_about(child(project.root, entry.path)):
                stale.append((project.root, entry))
        read.update(filter(is_asked_about, {path for result in found for path in result.read}))
    return Report([findings[key] for key in sorted(findings)], read, tuple(projects), tuple(stale))


def _results(
    fs: Snapshot, project: Project, paths: list[str], nested: list[str], step: Callable[[], None]
) -> list[CheckResult]:
    """Single files, as a commit hook names them, need no search for what other files' globs match."""

    def run(each: Project) -> list[CheckResult]:
        return run_jobs(fs, each, _jobs(_steps(fs, each, paths), nested, step), step)

    def may_have_scope(path: str) -> bool:
        text = fs.text(path)
        return not is_prose(path) or ("---" in text and any(key in text for key in keys))

    keys = {key.name for agent in AGENTS for pattern in agent.files for key in pattern.keys if key.holds_globs}
    are_plain = all(is_instruction_file(path) and fs.entry(path).is_file and not may_have_scope(path) for path in paths)
    if are_plain and not project.site.token_budget:
        found = run(project._replace(site=project.site._replace(matches_scopes=False)))
        is_asked_about = _asked_about(fs, project, paths, found)
        imported = (target for result in found for _, target in result.leads if is_asked_about(target))
        if not any(map(may_have_scope, imported)):
            return found
        nested.clear()
    return run(project)


def _with_few_new_files(fs: Snapshot, project: Project, findings: list[Finding]) -> list[Finding]:
    """Each new file costs a launch of every agent to prove, and a report only names the fix."""
    at_root = sum(len(load.files) for _, load in launch_loads(fs, project, project.root))
    most_fixes = max(1, min(_MAX_CREATING_FIXES, _MAX_RELOADED_FILES // max(1, at_root)))
    fixes = files = 0
    kept = []
    for finding in findings:
        new = max((len(fix.new_paths) for fix in finding.fixes), default=0)
        is_proven = not new or (fixes < most_fixes and files + new <= _MAX_NEW_FILES)
        kept.append(finding if is_proven else finding._replace(fixes=()))
        if new and is_proven:
            fixes, files = fixes + 1, files + new
    return kept


def with_proven_fixes(
    fs: Snapshot,
    project: Project,
    findings: list[Finding],
    fixes_from: Severity | None,
    fixes_named: int | None = None,
    *,
    may_fork: bool = False,
) -> list[Finding]:
    least = None if fixes_named == 0 else fixes_from
    findings = [f if not f.fixes or (least and f.severity >= least) else f._replace(fixes=()) for f in findings]
    if not any(finding.fixes for finding in findings):
        return findings
    from agentreads.analysis.gate.fixes import first_proven, proven  # Most checks have nothing to fix.

    prove = partial(first_proven if fixes_named == 1 else proven, fs, project)
    return prove_fixes(findings, prove) if may_fork else prove(findings)


def projects_of(fs: Snapshot, targets: Iterable[Target], flags: Settings) -> dict[Project, list[str]]:
    projects: dict[Project, list[str]] = {}
    for path, stand_in in targets:
        entry = fs.entry(path)
        path = entry.real if entry.is_folder else path
        folder = path if entry.is_folder else parent(path)
        if repository_root(fs, folder) is None:
            folder = path if entry.is_folder else stand_in or folder_of_loose_file(fs, path)
        project = project_at(fs, folder, flags)
        if project.excludes(fs, path, "/" if entry.is_folder else ""):  # What is named is wanted.
            project = open_project(fs, project.root, project.site.host, project.settings._replace(exclude=()))
        if (holds_fixtures if entry.is_folder else is_fixture)(project.root, path):
            project = taking_fixtures(fs, project)
        projects.setdefault(project, []).append(path)
    return projects


def folder_of_loose_file(fs: Snapshot, path: str) -> str:
    """What stands in for the root of a file outside any repository: the nearest folder whose files may load it."""
    own = launch_folder_of(path)
    if is_instruction_file(path):
        return own
    upwards = reversed(chain(None, own)[1:][-4:])
    return next((folder for folder in upwards if any(map(is_context_name, fs.names(folder)))), own)


def _jobs(steps: Iterable[Job | Nested | None], nested: list[str], on_step: Callable[[], None]) -> Iterator[Job]:
    """Each job once. The roots of nested repositories go into `nested`."""
    done: set[Job] = set()
    for step in steps:
        if step is None:
            on_step()
        elif isinstance(step, Nested):
            nested.append(step.root)
        elif step not in done:
            done.add(step)
            yield step


def _steps(fs: Snapshot, project: Project, paths: list[str]) -> Iterator[Job | Nested | None]:
    folders = {path for path in paths if fs.entry(path).is_folder}
    files = [path for path in paths if path not in folders]
    tops = set(folders)
    for path in files:
        if not is_instruction_file(path):
            tops.add(project.root)  # Any file may import it.
        elif project.site.is_repository and not is_skill_name(name_of(path)):
            top = max(launch_folder_of(path), project.root, key=len)  # Each launch below reads it too.
            if not any(is_inside(top, folder) for folder in folders):  # A second walk would add only what git ignores.
                tops.add(top)
    for top in sorted(tops):
        yield from walk(fs, project, top)
    for path in files:
        yield from jobs_of(fs, project, path)


def _asked_about(
    fs: Snapshot, project: Project, paths: list[str], found: Iterable[CheckResult]
) -> Callable[[str], bool]:
    """The paths, all that is under them, and what those files import."""
    if project.root in paths:
        return lambda path: True
    named = {*paths, *map(fs.identity, paths)}
    folders = [path for path in paths if fs.entry(path).is_folder]

    def is_named(path: str) -> bool:
        return path in named or any(is_inside(path, folder) for folder in folders)

    leads: dict[str, list[str]] = {}
    for source, target in {lead for result in found for lead in result.leads}:
        leads.setdefault(source, []).append(target)
    pending = list(filter(is_named, leads))
    while pending:
        targets = leads.pop(pending.pop(), [])
        named.update(targets)
        pending += targets
    return is_named
