"""The folders and buffers of an editor, checked again and again."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from weakref import WeakKeyDictionary

from agentreads.analysis.check import folder_of_loose_file
from agentreads.analysis.findings.merge import merge, merging
from agentreads.analysis.launches.jobs import Job, Launched, Siblings, Strays, run_job
from agentreads.analysis.launches.publishing import Published
from agentreads.analysis.launches.running import CheckResult, Violation
from agentreads.analysis.launches.walk import Nested, jobs_of, walk
from agentreads.analysis.per_file.one_file import run_job_for_file
from agentreads.analysis.per_file.readers import FileView, file_view
from agentreads.analysis.per_file.unloaded import if_they_were_loaded
from agentreads.analysis.projects.hosts import this_machine
from agentreads.analysis.projects.project import Project, agents_in_use, open_project, project_root, taking_fixtures
from agentreads.analysis.projects.samples import holds_fixtures
from agentreads.config.baseline import read_baseline
from agentreads.config.settings import Settings
from agentreads.config.settings_file import read_settings_file, settings_in_force
from agentreads.files.live import LiveSnapshot
from agentreads.files.paths import is_inside, name_of, parent
from agentreads.files.repository import repository_root
from agentreads.model.finding import Finding, Place
from agentreads.records import NamedTuple

_MAX_WITNESSES = 12
_UNTIDY_EDITS = 50


class Scan(NamedTuple):
    findings: list[Finding]
    errors: list[Place]  # In settings files.
    read: set[str]  # The real paths of the context files, imported files and skills.
    lacks_agent_in_use: bool  # In a project that has instruction files.


class _Witnesses(NamedTuple):
    """Enough jobs to stand for all that read a file: one for each agent, and one for each finding."""

    root: str
    jobs: list[Job]
    shown: set[object]


class Workspace:
    def __init__(self) -> None:
        self.fs = LiveSnapshot()
        self.folders: list[str] = []  # Real paths.
        self.settings = Settings()  # The editor's.
        self.open: dict[str, str] = {}  # The real path of each open file, by its place.
        self.last_scan = Scan([], [], set(), False)
        self._last_good: dict[str, Settings] = {}
        self._tidied_at = 0
        self._scanned: object = None  # The state that the last scan saw.
        self._witnesses: dict[str, tuple[str, tuple[Job, ...]]] = {}
        self._point_jobs: dict[tuple[str, str], dict[Job, str]] = {}  # By root and point, with their first paths.
        self._fork_witnesses: WeakKeyDictionary[LiveSnapshot, dict[str, tuple[str, tuple[Job, ...]]]]
        self._fork_witnesses = WeakKeyDictionary()

    @contextmanager
    def seen_in(self, fs: LiveSnapshot) -> Iterator[None]:
        """Answer from another snapshot for a while. What a scan finds there is not kept."""
        before = self.fs, self.last_scan, self._scanned, self._witnesses, self._last_good
        witnesses = self._fork_witnesses.get(fs, self._witnesses)
        self.fs, self._witnesses, self._last_good = fs, dict(witnesses), dict(self._last_good)
        try:
            yield
        finally:
            self.fs, self.last_scan, self._scanned, self._witnesses, self._last_good = before

    def scan_in(self, fs: LiveSnapshot) -> Generator[None, None, Scan]:
        """As `scan`, in another snapshot. Between its pauses this workspace is as it was."""
        with self.seen_in(fs):
            other = copy(self)
        scan = yield from other.scan()
        self._fork_witnesses[fs] = other._witnesses
        return scan

    def on_this_machine(self) -> AbstractContextManager[None]:
        """Meanwhile a name exists if this machine finds it, in whatever case."""
        fs = self.fs.on_this_machine()
        return nullcontext() if fs is self.fs else self.seen_in(fs)

    def project_at(self, folder: str) -> Project:
        root = project_root(self.fs, folder)
        self._last_good[root] = settings_in_force(self.fs, root, self._last_good.get(root))
        settings = self._last_good[root].under(self.settings)
        project = open_project(self.fs, root, this_machine(settings.home), settings)
        is_opened_in_fixtures = any(holds_fixtures(root, folder) for folder in self.folders)
        return taking_fixtures(self.fs, project) if is_opened_in_fixtures else project

    def errors_in(self, project: Project) -> tuple[Place, ...]:
        """In the project's own files for agentreads."""
        return (*read_settings_file(self.fs, project.root).errors, *read_baseline(self.fs, project.root).errors)

    def project_of(self, path: str) -> Project:
        holders = [folder for folder in self.folders if is_inside(path, folder)]
        if not holders and path in self._witnesses:  # In a home, or above the workspace.
            return self.project_at(self._witnesses[path][0])
        if repository_root(self.fs, parent(path)):
            return self.project_at(parent(path))
        return self.project_at(max(holders, key=len) if holders else folder_of_loose_file(self.fs, path))

    def view(self, path: str) -> FileView | None:
        """None if the file cannot be read."""
        source = self.fs.source(path)
        if source is None:
            return None
        project = self.project_of(path)
        jobs = self.jobs_near(project, path)
        own_first = sorted(
            jobs, key=lambda u: -len(u.folder) if isinstance(u, Launched) and is_inside(path, u.folder) else 0
        )
        return file_view(self.fs, project, source, own_first)

    def findings_in(self, path: str) -> list[Finding]:
        """In a file and in what it imports, from a few launches, so that the cost does not grow with the repository."""
        if not self._is_there(path):
            return []
        project, real = self.project_of(path), self.fs.identity(path)
        near = self.jobs_near(project, path)
        found = {result: None for job in near for result in run_job_for_file(self.fs, project, job, real)}

        def concerns(violation: Violation) -> bool:
            places = (*violation.chain[:1], *violation.problem.echoes, *violation.problem.lost)
            return violation.problem.path in (path, real) or any(place.path == real for place in places)

        # Whether this is the first place of a point depends on the others. The earliest mostly settles it.
        own = [
            violation
            for result in found
            for violation in result.violations
            if violation.problem.point and concerns(violation)
        ]
        rivals = [self._point_jobs.get((project.root, violation.problem.point), {}) for violation in own]
        codes = {violation.rule.code for violation in own}
        earliest = [min(jobs, key=jobs.__getitem__) for jobs in rivals if jobs]
        for asked in (earliest, [job for jobs in rivals for job in jobs]):
            found.update({result: None for job in dict.fromkeys(asked) for result in self._results_now(project, job)})
            findings = merge(self.fs, project, found, concerns)
            if not any(finding.path == real and finding.code in codes for finding in findings):
                break
        findings = [finding for finding in findings if finding.path == real or finding.code not in codes]
        return findings + list(filter(None, if_they_were_loaded(self.fs, project, [real], found, findings)))

    def _results_now(self, project: Project, job: Job) -> Iterator[CheckResult]:
        """Siblings may have come and gone since the last scan."""
        if isinstance(job, Siblings):
            there = next(filter(self._is_there, job.paths), None)
            jobs = jobs_of(self.fs, project, there)[-1:] if there else []
        else:
            jobs = [job]
        return (result for each in jobs for result in run_job(self.fs, project, each))

    def scan(self) -> Generator[None, None, Scan]:
        """Check everything, pausing often. Start again if the snapshot changes during a pause."""
        scan, state = Scan([], [], set(), False), self.state()
        witnesses: dict[str, _Witnesses] = {}
        tops: dict[Project, list[str]] = {}
        for folder in self.folders:
            tops.setdefault(self.project_at(folder), []).append(folder)
        done: list[Project] = []
        while project := next((p for p in (*tops, *map(self.project_of, self.open)) if p not in done), None):
            done.append(project)
            found = yield from self._project_results(project, tops, witnesses)
            read = {path for result in found for path in result.read}
            yield
            for finding in merging(self.fs, project, list(found)):
                scan.findings.extend([finding] if finding else ())
                yield
            for finding in if_they_were_loaded(self.fs, project, self._open_in(project).values(), found, scan.findings):
                scan.findings.extend([finding] if finding else ())
                yield
            yield
            scan.errors.extend(self.errors_in(project))
            scan.read.update(read)
            if read and not agents_in_use(self.fs, project):
                scan = scan._replace(lacks_agent_in_use=True)
            self._witnesses.update({path: (w.root, tuple(w.jobs)) for path, w in witnesses.items()})
            yield
        self._witnesses = {path: self._witnesses[path] for path in witnesses}
        self.last_scan, self._scanned = scan, state
        yield
        self._tidied_at = self.fs.revision
        yield from self.fs.forget_unused()
        return scan

    @property
    def was_scanned(self) -> bool:
        return self._scanned is not None

    def current_scan(self) -> Scan:
        """For an answer that must be complete: scans at once, unless nothing has changed since the last scan."""
        if self._scanned != self.state():
            for _ in self.scan():
                pass
        return self.last_scan

    def state(self) -> object:
        """While it compares equal, so do all answers."""
        return (self.fs, self.fs.revision, tuple(self.folders), self.settings, tuple(self.open))

    def tidy(self) -> None:
        """Call it after an edit. Each one leaves records behind, and typing may never let a scan reach its end."""
        if self.fs.revision - self._tidied_at > _UNTIDY_EDITS:
            for _ in self.fs.forget_unused(only_recent=True):
                pass
            self._tidied_at = self.fs.revision

    def _project_results(
        self, project: Project, tops: dict[Project, list[str]], witnesses: dict[str, _Witnesses]
    ) -> Generator[None, None, dict[CheckResult, None]]:
        found: dict[CheckResult, None] = {}
        done: set[Job] = set()
        points: dict[tuple[str, str], dict[Job, str]] = {}
        walks = [walk(self.fs, project, top) for top in tops.get(project, ())]
        near_open = (job for path in self._open_in(project) for job in jobs_of(self.fs, project, path))
        for step in (step for steps in (*walks, near_open) for step in steps):
            if isinstance(step, Nested):
                tops.setdefault(self.project_at(step.root), [step.root])
            elif step is not None and step not in done:
                done.add(step)
                for result in run_job(self.fs, project, step):
                    if result not in found:
                        found[result] = None
                        _note_witness(witnesses, project.root, step, result)
                        for problem in (
                            violation.problem for violation in result.violations if violation.problem.point
                        ):
                            jobs = points.setdefault((project.root, problem.point), {})
                            jobs[step] = min(jobs.get(step, problem.path), problem.path)
            yield
        self._point_jobs = {key: jobs for key, jobs in self._point_jobs.items() if key[0] != project.root} | points
        return found

    def _is_there(self, path: str) -> bool:
        """An unedited tab can outlive its file."""
        return bool(self.fs.present(parent(path), (name_of(path),)))

    def _open_in(self, project: Project) -> dict[str, str]:
        inside = {path: real for path, real in self.open.items() if is_inside(path, project.root)}
        there = {path: real for path, real in inside.items() if self._is_there(path)}
        return {path: real for path, real in there.items() if self.project_of(path) is project}

    def jobs_near(self, project: Project, path: str) -> list[Job]:
        own = jobs_of(self.fs, project, path) if is_inside(path, project.root) else []
        real = self.fs.identity(path)
        places = (self._witnesses.get(place) for place in dict.fromkeys((path, real)))
        known = [job for found in places if found and found[0] == project.root for job in found[1]]
        # Siblings and strays may have changed since the last scan, so they are found afresh under each name.
        names = [name for job in known if isinstance(job, Siblings | Strays) for name in job.paths if name != path]
        linked = [u for name in names if self.fs.entry(name).real == real for u in jobs_of(self.fs, project, name)]
        return list(
            dict.fromkeys([*own[:1], *(job for job in known if isinstance(job, Launched | Published)), *own, *linked])
        )


def _note_witness(witnesses: dict[str, _Witnesses], root: str, job: Job, result: CheckResult) -> None:
    name = result.agent
    shown: list[tuple[str, object]] = [(path, name) for path in result.read]
    shown += [
        (violation.problem.path, (name, violation.rule, violation.problem.span.start))
        for violation in result.violations
    ]
    for path, what in shown:
        own = witnesses.get(path) or witnesses.setdefault(path, _Witnesses(root, [], set()))
        if what not in own.shown and own.root == root:
            own.shown.add(what)
            if job not in own.jobs and len(own.jobs) < _MAX_WITNESSES:
                own.jobs.append(job)
