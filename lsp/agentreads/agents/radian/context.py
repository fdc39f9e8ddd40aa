"""Which context files Radian loads, and its two size limits."""

from __future__ import annotations

from agentreads.agents.radian.imports import DIALECT
from agentreads.agents.radian.settings import home_folder
from agentreads.files.memo import cached
from agentreads.files.paths import parent
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import first_regular_file, unreadable
from agentreads.loading.expansion import expand
from agentreads.model.document import Document
from agentreads.model.launch import Host, Launch
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.model.usage import Usage

NAMES = ("AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD")
FILE_LIMIT = 65_536
TOTAL_LIMIT = 131_072

_MARKS_ITS_TARGET = (FileOutcome.LOADED, FileOutcome.SYMLINK, FileOutcome.UNREADABLE)


def context_files(fs: Snapshot, launch: Launch) -> tuple[tuple[ContextFile, ...], Usage]:
    boundary = repository_root(fs, launch.cwd) or launch.cwd
    files = _down_to(fs, launch.host, boundary, launch.cwd)
    sizes = [counted_size(file) for file in files]
    total = sum(sizes)
    innermost = next((size for size in reversed(sizes) if size), 0)
    usage = Usage(innermost, TOTAL_LIMIT, before=total - innermost)
    if total <= TOTAL_LIMIT:
        return files, usage
    kept = []
    for file, size in zip(files, sizes, strict=True):
        if total > TOTAL_LIMIT and file.is_loaded:
            total -= size
            file = file._replace(outcome=FileOutcome.DROPPED)
        kept.append(file)
    return tuple(kept), usage


def counted_size(file: ContextFile) -> int:
    return min(file.usage.own, FILE_LIMIT) if file.usage else 0


def read_alone(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    return expand(fs, DIALECT, path, repository_root(fs, launch.cwd) or launch.cwd)


@cached
def _down_to(fs: Snapshot, host: Host, boundary: str, folder: str) -> tuple[ContextFile, ...]:
    if folder != boundary:
        outer = _down_to(fs, host, boundary, parent(folder))
    else:
        own = home_folder(host)
        outer = _files_of(fs, own, fs.entry(own).real) if own else ()
    files = _files_of(fs, folder, boundary)
    if outer and files and files[0].outcome in _MARKS_ITS_TARGET:
        first = next((f for f in outer if f.real == files[0].real and f.outcome in _MARKS_ITS_TARGET), None)
        if first:
            # A refused link marks its target as read too, so the real file is then lost with it.
            files = (ContextFile(files[0].path, first.real, FileOutcome.ALREADY_LOADED, winner=first.path), *files[1:])
    return outer + files


def _files_of(fs: Snapshot, folder: str, boundary: str) -> tuple[ContextFile, ...]:
    """The winner first."""
    path, others = first_regular_file(fs, folder, NAMES)
    if path is None:
        return tuple(others)
    entry = fs.entry(path)
    if entry.is_link:
        return (ContextFile(path, entry.real, FileOutcome.SYMLINK), *others)
    document = expand(fs, DIALECT, path, boundary)
    if document is None:
        return (unreadable(fs, path), *others)
    return (ContextFile(path, entry.real, FileOutcome.LOADED, document, Usage(document.size, FILE_LIMIT)), *others)
