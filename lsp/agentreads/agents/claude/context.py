"""Claude Code's files at startup, and those that each touch adds."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.folders import RULES, named_files, names_in, rules, scope_of, sending, unscoped_rules
from agentreads.agents.claude.globs import in_scope
from agentreads.agents.claude.reader import PROJECT, USER, Reader, Scope
from agentreads.agents.claude.settings import EITHER, Settings, home_folder, read_settings
from agentreads.agents.claude.startup import AGENTS_NAMES, Startup, agents_paths_in, passed_over, startup
from agentreads.files.paths import chain, child, is_inside, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.document import Document
from agentreads.model.launch import Launch, Touch
from agentreads.model.load import ContextFile, FileOutcome


def context_files(fs: Snapshot, launch: Launch, settings: Settings) -> tuple[ContextFile, ...]:
    started = startup(fs, launch.host, settings, launch.cwd)
    if not launch.touches:
        return started.files
    session = _Session(fs, launch, settings, started)
    return (*started.files, *[file for touch in launch.touches for file in session.touch(touch)])


def read_alone(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    settings = read_settings(fs, launch)._replace(excludes=(), denied=())
    return Reader(fs, Scope(launch.host, settings, launch.cwd, settings.approves_external)).file(path, PROJECT).document


class _Session:
    def __init__(self, fs: Snapshot, launch: Launch, settings: Settings, started: Startup) -> None:
        self.fs = fs
        self.cwd = launch.cwd
        self.started = started
        self.scope = Scope(launch.host, settings, launch.cwd, allows_external=False)
        self.known = set(started.loaded)  # What the model has been given, or has read itself.
        self.recorded: set[str] = set()

    def touch(self, touch: Touch) -> Iterator[ContextFile]:
        if touch.file and not self.fs.entry(touch.file).is_file:
            return
        if touch.file:
            self.known.add(touch.file)
        for file in self._found(touch):
            file = sending(file, lambda document: document.path not in self.known, FileOutcome.ALREADY_LOADED)
            self.known.update(document.path for document in file.blocks)
            if file.blocks or file.path not in self.recorded:
                self.recorded.add(file.path)
                yield file._replace(label="", is_on_touch=True) if file.document else file

    def _found(self, touch: Touch) -> Iterator[ContextFile]:
        host, settings, _, _ = self.scope
        is_within = is_inside(touch.folder, self.cwd)
        if not is_within and not any(
            is_inside(touch.folder, resolve(self.cwd, f)) for f in settings.additional_folders
        ):
            return
        reader = Reader(self.fs, self.scope)
        own = home_folder(host)
        if own and touch.file:
            yield from self._matching(reader, child(own, "rules"), USER, touch.file, self.cwd)
        nested = [f for f in chain(self.cwd, touch.folder)[1:] if names_in(self.fs, f)] if is_within else []
        hiders: dict[str, list[str]] = {}
        for folder in nested:
            files = named_files(reader, folder, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
            hiders[folder] = [file.path for file in files if file.is_loaded]
            yield from files
            if RULES in names_in(self.fs, folder):
                aside = Reader(self.fs, self.scope, frozenset(reader.visited))
                yield from unscoped_rules(aside, child(folder, RULES), PROJECT)
                if touch.file:
                    yield from self._matching(reader, child(folder, RULES), PROJECT, touch.file, folder)
                reader.visited |= aside.visited
        if touch.file:
            for folder in host.chain(None, self.cwd):
                yield from self._matching(reader, child(folder, RULES), PROJECT, touch.file, folder)
        for folder in nested:
            yield from self._agents_files(folder, hiders[folder])

    def _agents_files(self, folder: str, own_hiders: list[str]) -> list[ContextFile]:
        settings = self.scope.settings
        hiders = own_hiders if settings.mode == EITHER else []
        if self.started.reads_agents_md and not hiders:
            reader = Reader(self.fs, self.scope._replace(allows_external=settings.approves_external))
            return named_files(reader, folder, *AGENTS_NAMES)
        blamed = [*self.started.hiders, *hiders] if settings.mode == EITHER else []
        paths = agents_paths_in(self.fs, folder)
        known = {self.fs.identity(path) for path in self.known} if paths and own_hiders else self.known
        return [passed_over(self.fs, path, known, blamed) for path in paths]

    def _matching(self, reader: Reader, folder: str, label: str, touched: str, base: str) -> list[ContextFile]:
        def matches(document: Document) -> bool:
            scope = scope_of(document)
            return bool(scope) and in_scope(self.fs, scope, touched, base)

        found = (sending(rule, matches, FileOutcome.ALREADY_LOADED) for rule in rules(reader, folder, label))
        return [rule for rule in found if rule.blocks]
