"""What Claude Code reads in one folder."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from agentreads.agents.claude.activation import activation
from agentreads.agents.claude.frontmatter import read_header
from agentreads.agents.claude.issues import scope_issues
from agentreads.agents.claude.reader import LOCAL, PROJECT, USER, Reader
from agentreads.agents.claude.settings import OWN_FOLDER
from agentreads.files.memo import cached
from agentreads.files.paths import child, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.document import Document
from agentreads.model.load import ContextFile, FileOutcome, LoaderIssue

RULES = ".claude/rules"
_MAX_RULE_DEPTH = 100


@cached
def names_in(fs: Snapshot, folder: str) -> tuple[str, ...]:
    """Which of the names that Claude Code looks for are there."""
    names = fs.present(folder, ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", *OWN_FOLDER))
    if names[-1:] != OWN_FOLDER:
        return names
    inside = fs.present(child(folder, ".claude"), ("CLAUDE.md", "AGENTS.md", "rules"))
    return (*names, *(f".claude/{name}" for name in inside))


def named_files(reader: Reader, folder: str, *names: str) -> list[ContextFile]:
    present = names_in(reader.fs, folder)
    return [
        reader.file(child(folder, name), LOCAL if name == "CLAUDE.local.md" else PROJECT)
        for name in names
        if name in present
    ]


def scope_of(document: Document) -> tuple[str, ...]:
    return document.source.parsed(read_header).scope


def unscoped_rules(reader: Reader, folder: str, label: str) -> list[ContextFile]:
    """Each file in a rule's tree of imports is scoped by its own frontmatter."""
    return [
        sending(rule, lambda document: not scope_of(document), FileOutcome.ON_DEMAND)
        for rule in rules(reader, folder, label)
    ]


def sending(file: ContextFile, is_sent: Callable[[Document], bool], otherwise: FileOutcome) -> ContextFile:
    """The file with only some of its blocks. `otherwise` is its outcome if its own is not among them."""
    sent = tuple(filter(is_sent, file.blocks))
    if len(sent) == len(file.blocks):
        return file
    stays = file.document in sent or file.outcome is not FileOutcome.LOADED
    return file._replace(sent=sent, outcome=file.outcome if stays else otherwise)


def rules(reader: Reader, folder: str, label: str) -> Iterator[ContextFile]:
    holder = parent(parent(folder))
    base = (reader.options.cwd or reader.options.host.ceiling or holder) if label == USER else holder
    for found_as, path, is_linked in _rule_paths(reader.fs, folder):
        source = reader.fs.source(path)
        is_outside = is_linked and source is not None and reader.is_external(path, path, label)
        if source and is_outside:
            yield ContextFile(found_as, path, FileOutcome.NEEDS_APPROVAL)
            continue
        rule = reader.file(path, label, found_as if is_linked else None)
        if source and rule.is_loaded:
            rule = rule._replace(
                issues=rule.issues + _scope_issues(reader.fs, source), activation=activation(reader.fs, source, base)
            )
        yield rule


@cached
def _scope_issues(fs: Snapshot, source: Source) -> tuple[LoaderIssue, ...]:
    return scope_issues(source)


@cached
def _rule_paths(fs: Snapshot, root: str) -> tuple[tuple[str, str, bool], ...]:
    """In the file system's own order: each path as found, the path that names it, and whether a link led there."""
    found = []
    seen = set()

    def visit(folder: str, depth: int) -> None:
        real = fs.entry(folder).real
        if real in seen or depth > _MAX_RULE_DEPTH:
            return
        seen.add(real)
        for name in fs.names(folder):
            entry = fs.entry(path := child(folder, name))
            if entry.is_folder:
                visit(path, depth + 1)
            elif name.endswith(".md"):
                found.append((path, entry.real or path, entry.exists and entry.real != path))

    visit(root, 0)
    return tuple(found)
