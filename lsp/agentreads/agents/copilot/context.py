"""Which files Copilot CLI loads as it starts, and which each read adds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agentreads.agents.copilot import CLAUDE_RULES, DOT_CLAUDE_FILE, MAIN_FILES, OWN_FILE, home_folder
from agentreads.agents.copilot.folders import IN_A_RULE, OWN_SUFFIX, find, main_file, project_rules, rules
from agentreads.agents.copilot.imports import literal
from agentreads.agents.copilot.overlap import repeats, unread
from agentreads.agents.copilot.prompt import listed_rule, pasted_text
from agentreads.agents.copilot.root import git_root
from agentreads.agents.copilot.settings import read_settings
from agentreads.agents.copilot.skills import discover
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, chain, child, is_inside, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import left_out
from agentreads.loading.clues import Shortlist
from agentreads.loading.folding import fold
from agentreads.model.activation import Scope
from agentreads.model.document import Document
from agentreads.model.launch import Host, Launch, Touch
from agentreads.model.load import ContextFile, FileOutcome, Folded, ListedRule, Load
from agentreads.records import NamedTuple


class _Rules(NamedTuple):
    folded: Folded
    listed: tuple[ListedRule, ...]
    first: dict[str, str]  # By real path, the first path in the project that led there.


def load(fs: Snapshot, launch: Launch) -> Load:
    repository = git_root(fs, launch)
    root = repository or launch.cwd
    (files, runs), listed, _ = _rules_at(fs, launch.host, root, launch.cwd)
    files = _main_files(fs, launch.host, root, launch.cwd) + files
    if launch.touches:
        reads_files = any(touch.file for touch in launch.touches)  # Only a file can match a waiting rule.
        session = _Session(fs, root, launch.cwd, Folded(files, runs).unfolded() if reads_files else ())
        for touch in launch.touches:
            session.read(touch)
        files += tuple(session.files)
    if launch.cwd == root:
        files += unread(fs, root, files)
    settings = read_settings(fs, launch, root)
    skills = discover(fs, launch, repository, settings)
    issues, folded = (*settings.issues, *repeats(files, root)), Folded(files, runs)
    return Load(launch, folded.unfolded(), skills, issues, scoped=listed, folded=folded)


def read_alone(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    if path.lower().endswith(OWN_SUFFIX) or f"/{CLAUDE_RULES}/" in path.replace(SEP, "/"):
        source = fs.source(path)
        return literal(path, source, IN_A_RULE) if source else None
    return main_file(fs, path, git_root(fs, launch) or launch.cwd, False).document


@cached
def _main_files(fs: Snapshot, host: Host, root: str, cwd: str) -> tuple[ContextFile, ...]:
    own = home_folder(host)
    mains = []
    if own and (path := find(fs, own, name_of(OWN_FILE))):
        mains.append(main_file(fs, path, fs.identity(own), False))
    mains += [main_file(fs, path, root, False) for path in _main_paths(fs, root, cwd)]
    return tuple(_each_text_once(fs, mains))


@cached
def _rules_at(fs: Snapshot, host: Host, root: str, cwd: str) -> _Rules:
    """The user's, the root's, and the working folder's."""
    found = []
    if cwd == root:
        outer = _Rules(Folded((), {}), (), {})
        if own := home_folder(host):
            found = [(rule, rule.real) for rule in rules(fs, child(own, "instructions"), OWN_SUFFIX, root, root)]
    else:
        outer = _rules_at(fs, host, root, root)
    first: dict[str, str] = {}
    for rule in project_rules(fs, cwd, root):
        if (winner := outer.first.get(rule.real) or first.setdefault(rule.real, rule.path)) != rule.path:
            rule = ContextFile(rule.path, rule.real, FileOutcome.ALREADY_LOADED, winner=winner)
        found.append((rule, relative(rule.real, cwd)))
    if not found:
        return outer
    listed = [listed_rule(rule, shown) for rule, shown in found if rule.outcome is FileOutcome.ON_DEMAND]
    files, runs = fold(rule for rule, _ in found)
    folded = Folded(outer.folded.files + files, {**outer.folded.runs, **runs})
    return _Rules(folded, (*outer.listed, *listed), first)


def _main_paths(fs: Snapshot, root: str, cwd: str) -> Iterator[str]:
    ends = dict.fromkeys((root, cwd))
    places = [(folder, OWN_FILE) for folder in ends]
    places += [(folder, name) for folder in ends for name in MAIN_FILES if name not in (OWN_FILE, DOT_CLAUDE_FILE)]
    places += [(folder, name) for folder in reversed(chain(root, cwd)[1:-1]) for name in MAIN_FILES]
    return filter(None, (find(fs, folder, name) for folder, name in places))


def _each_text_once(fs: Snapshot, files: list[ContextFile]) -> Iterator[ContextFile]:
    first: dict[str, ContextFile] = {}
    for file in files:
        winner = first.setdefault(_text(fs, file.document), file) if file.document and len(files) > 1 else file
        yield file if winner is file else left_out(file, FileOutcome.ALREADY_LOADED)._replace(winner=winner.path)


@cached
def _text(fs: Snapshot, document: Document) -> str:
    return pasted_text(document)


class _Session:
    def __init__(self, fs: Snapshot, root: str, cwd: str, started: Iterable[ContextFile]) -> None:
        self.fs = fs
        self.root = root
        self.files: list[ContextFile] = []
        self._folders = set(chain(root, cwd))
        self._nested: dict[str, str] = {}  # By real path, the first path that led there.
        self._waiting: dict[ContextFile, Scope] = {}
        self._shortlist: Shortlist[ContextFile] | None = None
        for file in started:
            self._hold(file)

    def read(self, touch: Touch) -> None:
        entry = self.fs.entry(touch.file or touch.folder)
        if not entry.exists or not is_inside(entry.real, self.root):
            return
        if touch.file:
            globs = ((glob, rule) for rule, scope in self._waiting.items() for glob in scope.texts)
            self._shortlist = self._shortlist or Shortlist(globs)
            for rule in self._shortlist.for_path(touch.file):
                self._send_if_matching(rule, touch.file)
        for folder in reversed(chain(self.root, parent(entry.real) if touch.file else entry.real)):
            if folder not in self._folders and is_inside(folder, self.root):
                self._folders.add(folder)
                self._enter(folder, touch.file)

    def _enter(self, folder: str, touched: str | None) -> None:
        paths = filter(None, (find(self.fs, folder, name) for name in MAIN_FILES))
        mains = [main_file(self.fs, path, self.root, True) for path in paths]
        for file in (*mains, *project_rules(self.fs, folder, self.root)):
            if not is_inside(file.real, self.root):
                reason = "it links out of the project"
                self.files.append(ContextFile(file.path, file.real, FileOutcome.EXCLUDED, reason=reason))
            elif file.real not in self._nested:
                self._nested[file.real] = file.path
                self.files.append(_on_touch(self.fs, file) if file.is_loaded else file)
                self._hold(file)
                if touched:
                    self._send_if_matching(file, touched)
            elif (winner := self._nested[file.real]) != file.path:
                self.files.append(ContextFile(file.path, file.real, FileOutcome.ALREADY_LOADED, winner=winner))

    def _hold(self, file: ContextFile) -> None:
        if file.outcome is FileOutcome.ON_DEMAND and (scope := file.activation.scope):
            self._waiting[file] = scope
            self._shortlist = None

    def _send_if_matching(self, rule: ContextFile, touched: str) -> None:
        if rule in self._waiting and self._waiting[rule].matches(self.fs, touched):
            del self._waiting[rule]
            self.files.append(_on_touch(self.fs, rule))


@cached
def _on_touch(fs: Snapshot, file: ContextFile) -> ContextFile:
    return file._replace(outcome=FileOutcome.LOADED, is_on_touch=True)
