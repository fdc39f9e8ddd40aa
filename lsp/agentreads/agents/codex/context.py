"""Which instruction files Codex loads, and the message that holds them."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.codex.settings import Settings, home_folder
from agentreads.files.memo import cached
from agentreads.files.paths import parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import first_regular_file, first_with_text, left_out, unreadable
from agentreads.loading.prompt import trimmed
from agentreads.model.document import Document, verbatim
from agentreads.model.launch import Host, Launch
from agentreads.model.load import ContextFile, FileOutcome, Load, Passage
from agentreads.model.usage import Usage
from agentreads.text.blanks import RUST_SPACE

NAMES = ("AGENTS.override.md", "AGENTS.md")


def context_files(fs: Snapshot, launch: Launch, root: str, settings: Settings) -> tuple[ContextFile, ...]:
    names = tuple(dict.fromkeys(NAMES + settings.fallback_names)) if settings.fallback_names else NAMES
    files, _ = _down_to(fs, names, settings.max_bytes, root, launch.cwd)
    if not settings.loads_project:
        files = tuple(left_out(file, FileOutcome.UNTRUSTED) for file in files)
    return _global_files(fs, launch.host) + files


@cached
def _global_files(fs: Snapshot, host: Host) -> tuple[ContextFile, ...]:
    """The first name that is not blank. It has no limit."""
    folder = home_folder(host)
    return first_with_text(fs, folder, NAMES, RUST_SPACE) if folder else ()


@cached
def _down_to(
    fs: Snapshot, names: tuple[str, ...], budget: int, root: str, folder: str
) -> tuple[tuple[ContextFile, ...], int]:
    """The files, and how much of the budget they take."""
    outer, spent = ((), 0) if folder == root else _down_to(fs, names, budget, root, parent(folder))
    path, others = first_regular_file(fs, folder, names)
    if path is None:
        return (*outer, *others), spent
    file = _under_budget(fs, path, budget, spent)
    if file.is_loaded and file.usage:
        spent = min(budget, file.usage.used)
    return (*outer, file, *others), spent


def _under_budget(fs: Snapshot, path: str, budget: int, spent: int) -> ContextFile:
    source = fs.source(path)
    if source is None:
        return unreadable(fs, path)
    if budget == 0:
        return ContextFile(path, source.path, FileOutcome.EXCLUDED, reason="`project_doc_max_bytes` is 0")
    if not source.text.strip(RUST_SPACE):
        return ContextFile(path, source.path, FileOutcome.EMPTY)
    usage = Usage(source.size, budget, before=spent)
    document = verbatim(path, source)
    is_lost = usage.is_over and not _kept(document, usage).strip(RUST_SPACE)
    return ContextFile(path, source.path, FileOutcome.DROPPED if is_lost else FileOutcome.LOADED, document, usage)


def _kept(document: Document, usage: Usage) -> str:
    return document.source.data[: usage.limit - usage.before].decode("utf-8", "replace")


def prompt(load: Load) -> Iterator[Passage]:
    files = load.loaded
    if not files:
        return
    place = f" for {load.launch.cwd}" if files[-1].usage else ""
    separator = f"# AGENTS.md instructions{place}\n\n<INSTRUCTIONS>\n"
    for file in files:
        for document in file.blocks:
            yield Passage(separator)
            if file.usage:
                yield Passage(_kept(document, file.usage), document, file)
            else:
                yield trimmed(file, document, RUST_SPACE)
            separator = "\n\n" if file.usage else "\n\n--- project-doc ---\n\n"
    yield Passage("\n</INSTRUCTIONS>\n")
