"""Claude Code's files at startup, and those that each touch adds."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.folders import RULES, named_files, names_in, rules, scope_of, sending, unscoped_rules
from agentreads.agents.claude.globs import in_scope
from agentreads.agents.claude.reader import PROJECT, USER, Reader, ReadOptions
from agentreads.agents.claude.settings import EITHER, Settings, home_folder, read_settings
from agentreads.agents.claude.startup import (
    AGENTS_NAMES,
    Startup,
    agents_paths_in,
    passed_over,
    project_texts,
    startup,
    trimmed_text,
)
from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.clues import Shortlist
from agentreads.model.document import Document
from agentreads.model.launch import Launch, Touch
from agentreads.model.load import ContextFile, FileOutcome, Folded
from agentreads.records import NamedTuple

_NESTED_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


def context_files(fs: Snapshot, launch: Launch, settings: Settings) -> Folded:
    started = startup(fs, launch.host, settings, launch.cwd)
    if not launch.touches:
        return Folded(started.files, started.runs)
    session = _Session(fs, launch, settings, started)
    for touch in launch.touches:
        session.touch(touch)
    return Folded((*started.files, *session.claude_files.files, *session.agents_files.files), started.runs)


def read_alone(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    settings = read_settings(fs, launch)._replace(excludes=(), denied=())
    options = ReadOptions(launch.host, settings, launch.cwd, settings.approves_external)
    return Reader(fs, options).file(path, PROJECT).document


class _Channel:
    """Nested AGENTS.md files arrive apart from the other files, and neither side knows what the other has sent."""

    def __init__(self, fs: Snapshot, started: Startup) -> None:
        self.fs = fs
        self.files: list[ContextFile] = []
        self.known = {document.path for file in started.files for document in file.blocks}
        self._recorded: set[str] = set()

    def send(self, file: ContextFile) -> None:
        file = sending(file, lambda document: document.path not in self.known, FileOutcome.ALREADY_LOADED)
        self.known.update(document.path for document in file.blocks)
        if file.blocks or file.path not in self._recorded:
            self._recorded.add(file.path)
            if file.blocks:
                file = file._replace(label="", is_on_touch=True)
            elif file.document:
                file = _waiting(self.fs, file)
            self.files.append(file)


@cached
def _waiting(fs: Snapshot, file: ContextFile) -> ContextFile:
    """One record for all launches, so that it is checked once."""
    return file._replace(label="", is_on_touch=True)


@cached
def _nested_rules(
    fs: Snapshot, options: ReadOptions, folder: str, visited: frozenset[str]
) -> tuple[list[ContextFile], set[str]]:
    """With the files that are visited once they are read. Each touch below the folder asks for them."""
    reader = Reader(fs, options, visited)
    return unscoped_rules(reader, child(folder, RULES), PROJECT), reader.visited


class _Rules(NamedTuple):
    """Those of one folder."""

    shortlist: Shortlist[ContextFile]
    visited: set[str]  # Once they are read.
    met: set[str]  # The same, and the imports that were not followed.


class _Session:
    def __init__(self, fs: Snapshot, launch: Launch, settings: Settings, started: Startup) -> None:
        self.fs = fs
        self.cwd = launch.cwd
        self.started = started
        self.options = ReadOptions(launch.host, settings, launch.cwd, allows_external=False)
        self.claude_files = _Channel(fs, started)
        self.agents_files = _Channel(fs, started)
        self._startup_texts = project_texts(started.files) if started.reads_agents_md else set()
        self._rules: dict[object, _Rules] = {}

    def touch(self, touch: Touch) -> None:
        is_within = is_inside(touch.folder, self.cwd)
        additional = self.options.settings.additional_folders
        if not is_within and not any(is_inside(touch.folder, resolve(self.cwd, f)) for f in additional):
            return
        if touch.file:
            self.claude_files.known.add(touch.file)
            if name_of(touch.file) == "AGENTS.md":
                self.agents_files.known.add(touch.file)
        nested = [f for f in chain(self.cwd, touch.folder)[1:] if names_in(self.fs, f)] if is_within else []
        for file in self._claude_files(touch, nested):
            self.claude_files.send(file)
        succeeds = not touch.file or self.fs.entry(touch.file).is_file  # Only AGENTS.md waits for the read's result.
        if succeeds and any(agents_paths_in(self.fs, folder) for folder in nested):
            for file in self._agents_files(touch, nested):
                self.agents_files.send(file)

    def _claude_files(self, touch: Touch, nested: list[str]) -> Iterator[ContextFile]:
        host = self.options.host
        reader = Reader(self.fs, self.options)
        own = home_folder(host)
        if own and touch.file:
            yield from self._matching(reader, child(own, "rules"), USER, touch.file, self.cwd)
        for folder in nested:
            yield from named_files(reader, folder, *_NESTED_NAMES)
            if RULES in names_in(self.fs, folder):
                unscoped, visited = _nested_rules(self.fs, self.options, folder, frozenset(reader.visited))
                yield from unscoped
                if touch.file:
                    yield from self._matching(reader, child(folder, RULES), PROJECT, touch.file, folder)
                reader.visited |= visited
        if touch.file:
            for folder in host.chain(None, self.cwd):
                yield from self._matching(reader, child(folder, RULES), PROJECT, touch.file, folder)

    def _agents_files(self, touch: Touch, nested: list[str]) -> Iterator[ContextFile]:
        settings = self.options.settings
        reader = Reader(self.fs, self.options)
        rivals = {folder: named_files(reader, folder, *_NESTED_NAMES) for folder in nested}
        is_on = self.started.reads_agents_md
        texts = project_texts(file for files in rivals.values() for file in files) if is_on else set()

        def is_new(document: Document) -> bool:
            text = trimmed_text(document)
            return document.path != touch.file and text not in texts and text not in self._startup_texts

        reader = Reader(self.fs, self.options._replace(allows_external=settings.approves_external))
        for folder in nested:
            hiders = [file.path for file in rivals[folder] if file.is_loaded] if settings.mode == EITHER else []
            if is_on and not hiders:
                for file in named_files(reader, folder, *AGENTS_NAMES):
                    yield sending(file, is_new, FileOutcome.ALREADY_LOADED)
                continue
            blamed = [*self.started.hiders, *hiders] if settings.mode == EITHER else []
            reals = {document.source.path for file in rivals[folder] for document in file.blocks}
            for path in agents_paths_in(self.fs, folder):
                real = self.fs.identity(path)
                is_sent = real in reals or real in self.started.loaded or real in self.claude_files.known
                yield passed_over(self.fs, path, is_sent, blamed)

    def _matching(self, reader: Reader, folder: str, label: str, touched: str, base: str) -> list[ContextFile]:
        def matches(document: Document) -> bool:
            scope = scope_of(document)
            return bool(scope) and in_scope(self.fs, scope, touched, base)

        found = self._rules_in(folder, label, frozenset())
        if not found.met.isdisjoint(reader.visited):  # Otherwise what was visited before cannot matter.
            found = self._rules_in(folder, label, frozenset(reader.visited))
        reader.visited |= found.visited
        likely = found.shortlist.for_path(touched)
        return [sent for rule in likely if (sent := sending(rule, matches, FileOutcome.ALREADY_LOADED)).blocks]

    def _rules_in(self, folder: str, label: str, visited: frozenset[str]) -> _Rules:
        key = (folder, label, visited)
        if key not in self._rules:
            reader = Reader(self.fs, self.options, visited)
            found = list(rules(reader, folder, label))
            blocks = [(block, rule) for rule in found for block in rule.blocks]
            shortlist = Shortlist((line, rule) for block, rule in blocks for line in scope_of(block))
            targets = (item.target for block, _ in blocks for item in block.imports if item.target)
            self._rules[key] = _Rules(shortlist, reader.visited, reader.visited.union(map(self.fs.identity, targets)))
        return self._rules[key]
