"""The files that Claude Code loads as it starts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from agentreads.agents.claude.folders import RULES, named_files, names_in, sending, unscoped_rules
from agentreads.agents.claude.reader import PROJECT, USER, Reader, ReadOptions, stripped
from agentreads.agents.claude.settings import BOTH, EITHER, MANAGED_ONLY, Settings, home_folder
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, child, is_inside, name_of, parent
from agentreads.files.repository import main_checkout, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.folding import fold
from agentreads.model.document import Document
from agentreads.model.launch import Host
from agentreads.model.load import ContextFile, FileOutcome, RuleRun
from agentreads.records import NamedTuple
from agentreads.text.blanks import JS_SPACE

AGENTS_NAMES = ("AGENTS.md", ".claude/AGENTS.md")
CLAUDE_NAMES = ("CLAUDE.md", "CLAUDE.local.md")

_MANAGED_FILE = "/etc/claude-code/CLAUDE.md"
_MANAGED = "organization's managed instructions"


class Startup(NamedTuple):
    files: tuple[ContextFile, ...]  # Folded.
    runs: Mapping[ContextFile, RuleRun]
    loaded: frozenset[str]  # The paths of the blocks, and their real paths.
    hiders: tuple[str, ...]  # The CLAUDE.md files that turn AGENTS.md off.
    reads_agents_md: bool


_Placed = tuple[tuple[int, ContextFile], ...]  # Each with the length of its folder's path, or 0 for the user's.


class _Walk(NamedTuple):
    files: _Placed = ()
    visited: frozenset[str] = frozenset()
    external: tuple[str, ...] = ()
    runs: Mapping[ContextFile, RuleRun] = {}


_Visit = Callable[[Reader, str, bool], list[ContextFile]]
_Worktree = tuple[str, str] | None  # A main checkout, and the linked worktree inside it.


@cached
def startup(fs: Snapshot, host: Host, settings: Settings, cwd: str) -> Startup:
    managed = _managed(fs, host)
    if settings.mode == MANAGED_ONLY:
        return Startup(managed, {}, frozenset(), (), False)
    options = ReadOptions(host, settings, cwd, settings.approves_external)
    worktree = _nested_worktree(fs, repository_root(fs, cwd))
    table, _, _, runs = _walk(fs, _claude_files, options, worktree, cwd)
    loaded: set[str] = set()
    hiders = []
    for _, file in table:
        for document in file.blocks:
            loaded.update((document.path, document.source.path))
        if _hides_agents_md(fs, host, file):
            hiders.append(file.path)
    is_on = settings.mode == BOTH or (settings.mode == EITHER and not hiders)
    if is_on:
        added = _new_agents_files(table, _walk(fs, _agents_files, options, worktree, cwd).files, loaded)
        loaded.update(path for _, file in added for d in file.blocks for path in (d.path, d.source.path))
    else:
        paths = _agents_paths(fs, host, cwd)
        added = [(place, passed_over(fs, path, fs.entry(path).real in loaded, hiders)) for place, path in paths]
    if added:
        table = _merged(table, added, cwd)
    return Startup((*managed, *[file for _, file in table]), runs, frozenset(loaded), tuple(hiders), is_on)


def _hides_agents_md(fs: Snapshot, host: Host, file: ContextFile) -> bool:
    """A project's CLAUDE.md counts even if a rule or the user's file has imported it first."""
    if file.label == USER or name_of(file.path) not in CLAUDE_NAMES:
        return False
    if file.outcome is not FileOutcome.ALREADY_LOADED:
        return file.is_loaded
    own = home_folder(host)
    return not (own and child(own, "CLAUDE.md") in (file.path, file.real)) and stripped(fs, file.path) is not None


def _merged(table: _Placed, added: list[tuple[int, ContextFile]], cwd: str) -> _Placed:
    """An AGENTS.md goes before the first file of a deeper folder. For a linked rule, the target's folder counts."""
    merged = list(table)
    for place, file in added:
        folder = cwd[:place]
        deeper = (
            index
            for index, (at, other) in enumerate(merged)
            if at > place or (at and other.blocks and is_inside(parent(_project_folder(other.path)), folder))
        )
        merged.insert(next(deeper, len(merged)), (place, file))
    return tuple(merged)


def project_texts(files: Iterable[ContextFile]) -> set[str]:
    """An AGENTS.md, or an import of it, is left out if its text is one of these."""
    return {trimmed_text(document) for file in files if file.label != USER for document in file.blocks}


def trimmed_text(document: Document) -> str:
    return document.text().strip(JS_SPACE)


def passed_over(fs: Snapshot, path: str, is_sent: bool, hiders: list[str]) -> ContextFile:
    """An AGENTS.md that is not read as such. The nearest CLAUDE.md at or above it gets the blame."""
    if is_sent:
        return _record(fs, path, FileOutcome.ALREADY_LOADED, "")
    if not hiders:
        return _record(fs, path, FileOutcome.EXCLUDED, "")
    above = [hider for hider in hiders if is_inside(path, _project_folder(hider))]
    return _record(fs, path, FileOutcome.SHADOWED, max(above, key=lambda h: len(_project_folder(h)), default=hiders[0]))


def _project_folder(path: str) -> str:
    above, marker, _ = path.rpartition(f"{SEP}.claude{SEP}")
    return above or SEP if marker else parent(path)


@cached
def _record(fs: Snapshot, path: str, outcome: FileOutcome, winner: str) -> ContextFile:
    reason = "`instructionFiles` turns AGENTS.md off" if outcome is FileOutcome.EXCLUDED else ""
    return ContextFile(path, fs.identity(path), outcome, reason=reason, winner=winner)


def agents_paths_in(fs: Snapshot, folder: str) -> list[str]:
    paths = [child(folder, name) for name in names_in(fs, folder) if name in AGENTS_NAMES]
    return [path for path in paths if fs.entry(path).is_file]


@cached
def _agents_paths(fs: Snapshot, host: Host, folder: str) -> tuple[tuple[int, str], ...]:
    above = host.above(folder)
    outer = _agents_paths(fs, host, above) if above else ()
    return (*outer, *[(len(folder), path) for path in agents_paths_in(fs, folder)])


def _new_agents_files(table: _Placed, found: _Placed, loaded: set[str]) -> list[tuple[int, ContextFile]]:
    if not table or not found:
        return list(found)
    texts = project_texts(file for _, file in table)

    def is_new(document: Document) -> bool:
        return document.path not in loaded and trimmed_text(document) not in texts

    return [(place, sending(file, is_new, FileOutcome.ALREADY_LOADED)) for place, file in found]


def _walk(fs: Snapshot, visit: _Visit, options: ReadOptions, worktree: _Worktree, cwd: str) -> _Walk:
    """The outer folders read alike for every cwd that holds none of their imports, so launches share that part."""
    above = options.host.above(cwd)
    outer = _down_to(fs, visit, options if options.settings.denied else options._replace(cwd=None), worktree, above)
    if any(is_inside(path, cwd) for path in outer.external):
        outer = _down_to(fs, visit, options, worktree, above)
    return _extended(fs, outer, visit, options, worktree, cwd)


@cached
def _down_to(fs: Snapshot, visit: _Visit, options: ReadOptions, worktree: _Worktree, folder: str | None) -> _Walk:
    if folder is not None:
        outer = _down_to(fs, visit, options, worktree, options.host.above(folder))
        return _extended(fs, outer, visit, options, worktree, folder)
    own = home_folder(options.host)
    if own is None or visit is not _claude_files:
        return _Walk()
    reader = Reader(fs, options)
    files = [reader.file(child(own, name), USER) for name in fs.present(own, ("CLAUDE.md",))]
    files += unscoped_rules(reader, child(own, "rules"), USER)
    kept, runs = fold(files)
    return _Walk(tuple((0, file) for file in kept), frozenset(reader.visited), (), runs)


def _extended(
    fs: Snapshot, outer: _Walk, visit: _Visit, options: ReadOptions, worktree: _Worktree, folder: str
) -> _Walk:
    if not names_in(fs, folder):
        return outer
    reader = Reader(fs, options, outer.visited)
    is_main_checkout = worktree is not None and is_inside(folder, worktree[0]) and not is_inside(folder, worktree[1])
    kept, runs = fold(visit(reader, folder, is_main_checkout))
    files = (*outer.files, *[(len(folder), file) for file in kept])
    return _Walk(files, frozenset(reader.visited), (*outer.external, *reader.external), {**outer.runs, **runs})


def _claude_files(reader: Reader, folder: str, is_main_checkout: bool) -> list[ContextFile]:
    files = []
    if not is_main_checkout:
        files = named_files(reader, folder, "CLAUDE.md", ".claude/CLAUDE.md")
        if RULES in names_in(reader.fs, folder):
            files += unscoped_rules(reader, child(folder, RULES), PROJECT)
    return files + named_files(reader, folder, "CLAUDE.local.md")


def _agents_files(reader: Reader, folder: str, is_main_checkout: bool) -> list[ContextFile]:
    return [] if is_main_checkout else named_files(reader, folder, *AGENTS_NAMES)


@cached
def _nested_worktree(fs: Snapshot, root: str | None) -> _Worktree:
    main = main_checkout(fs, root) if root else None
    return (main, root) if root and main and is_inside(root, main) else None


@cached
def _managed(fs: Snapshot, host: Host) -> tuple[ContextFile, ...]:
    if host.ceiling or not fs.entry(_MANAGED_FILE).is_file:
        return ()
    return (Reader(fs, ReadOptions(host, Settings(), None, True)).file(_MANAGED_FILE, _MANAGED),)
