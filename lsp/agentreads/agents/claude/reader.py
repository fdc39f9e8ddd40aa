"""Reading one instruction file and its imports. The first visit to a file wins."""

from __future__ import annotations

from agentreads.agents.claude.file_types import refused_extension
from agentreads.agents.claude.globs import is_denied, is_excluded
from agentreads.agents.claude.imports import kept_pieces, scan
from agentreads.agents.claude.issues import stripping_issues
from agentreads.agents.claude.settings import Settings
from agentreads.files.memo import cached
from agentreads.files.paths import is_inside, parent, resolve
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.candidates import unreadable
from agentreads.loading.expansion import opened
from agentreads.model.document import Document, Import, ImportOutcome, Token, assembled, verbatim
from agentreads.model.launch import Host
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.model.usage import Usage
from agentreads.records import NamedTuple
from agentreads.text.blanks import JS_SPACE
from agentreads.text.wording import excerpt

MAX_DEPTH = 4
MAX_SIZE = 4 << 20

USER = "user's private global instructions for all projects"
PROJECT = "project instructions, checked into the codebase"
LOCAL = "user's private project instructions, not checked in"


class ReadOptions(NamedTuple):
    host: Host
    settings: Settings
    cwd: str | None  # None: some folder that holds no file which is asked about.
    allows_external: bool


class Reader:
    def __init__(self, fs: Snapshot, options: ReadOptions, visited: frozenset[str] = frozenset()) -> None:
        self.fs = fs
        self.options = options
        self.visited = set(visited)
        self.external: list[str] = []  # What would have been read, had it been inside cwd.

    def file(self, path: str, label: str, found_as: str | None = None) -> ContextFile:
        """`found_as` is the link that led to a rule."""
        source = self.fs.source(path)
        if source is None:
            return unreadable(self.fs, path)
        if reason := self._exclusion(path, label) or (found_as and self._exclusion(found_as, label)):
            return ContextFile(path, source.path, FileOutcome.EXCLUDED, reason=reason)
        if not self._first_visit(path, source.path):
            return ContextFile(path, source.path, FileOutcome.ALREADY_LOADED)
        if extension := refused_extension(path):
            return ContextFile(path, source.path, FileOutcome.UNREADABLE, reason=_skips(extension))
        usage = Usage(source.size, MAX_SIZE)
        if usage.is_over:
            return ContextFile(path, source.path, FileOutcome.TOO_LARGE, verbatim(path, source), usage)
        issues = stripping_issues(source)
        document = self._document(path, source, label, (source.path,))
        if document is None:
            return ContextFile(path, source.path, FileOutcome.EMPTY, issues=issues)
        sent = tuple([below for below, _ in document.tree()])
        return ContextFile(
            path, source.path, FileOutcome.LOADED, document, usage, label=label, sent=sent, issues=issues
        )

    def is_external(self, path: str, real: str, label: str) -> bool:
        cwd = self.options.cwd
        if label == USER or self.options.allows_external or (cwd and is_inside(path, cwd) and is_inside(real, cwd)):
            return False
        self.external.append(path)
        return True

    def _document(self, path: str, source: Source, label: str, chain: tuple[str, ...]) -> Document | None:
        """None if no text is left."""
        plain = stripped(self.fs, path)
        if plain is None or "@" not in source.text:
            return plain
        imports = tuple([self._follow(token, plain.base, label, chain) for token in source.parsed(scan)])
        return _with_imports(self.fs, plain, imports) if imports else plain

    def _follow(self, token: Token, base: str, label: str, chain: tuple[str, ...]) -> Import:
        host = self.options.host
        if not token.path.startswith("~/"):
            target = resolve(base, token.path)
        elif host.home:
            target = resolve(host.home, token.path[2:].lstrip("/"))
        else:
            return Import(token, ImportOutcome.NEEDS_APPROVAL, "")
        entry = self.fs.entry(target)
        real = entry.real or target
        if real in chain:
            return Import(token, ImportOutcome.CYCLE, real)
        if self.is_external(target, real, label):
            is_near = is_inside(target, repository_root(self.fs, base) or host.ceiling or base)
            if not is_near or (entry.is_file and real not in self.visited and not refused_extension(target)):
                return Import(token, ImportOutcome.NEEDS_APPROVAL, target)
            return self._refusal(token, target) or Import(token, ImportOutcome.ALREADY_LOADED, target)
        if len(chain) > MAX_DEPTH:
            return Import(
                token, ImportOutcome.ALREADY_LOADED if real in self.visited else ImportOutcome.TOO_DEEP, target
            )
        if reason := self._exclusion(target, label):
            return Import(token, ImportOutcome.EXCLUDED, target, None, reason)
        is_first = not refused_extension(target) and self._first_visit(target, real)
        source = self.fs.source(target) if is_first else None
        if refusal := self._refusal(token, target):
            return refusal
        if source is None:
            return Import(token, ImportOutcome.ALREADY_LOADED, target)
        document = self._document(target, source, label, (*chain, real))
        return Import(token, ImportOutcome.LOADED if document else ImportOutcome.EMPTY, target, document)

    def _refusal(self, token: Token, target: str) -> Import | None:
        """Why the target would not load, wherever it stood."""
        if self.fs.entry(target).is_file and (extension := refused_extension(target)):
            return Import(token, ImportOutcome.UNREADABLE, target, None, _skips(extension))
        outcome, _, source, reason = opened(self.fs, target)
        if source is None:
            return Import(token, outcome, target, None, reason)
        if source.size > MAX_SIZE:
            return Import(token, ImportOutcome.UNREADABLE, target, None, "it is larger than 4 MiB")
        return None

    def _first_visit(self, path: str, real: str) -> bool:
        if path in self.visited or real in self.visited:
            return False
        self.visited.update((path, real))
        return True

    def _exclusion(self, path: str, label: str) -> str:
        host, settings, cwd, _ = self.options
        if settings.excludes and is_excluded(settings.excludes, path):
            return "`claudeMdExcludes` matches it"
        if settings.denied and label != USER and cwd and is_denied(self.fs, settings.denied, path, cwd, host.home):
            return "`permissions.deny` matches it"
        return ""


def _skips(extension: str) -> str:
    return f"`{excerpt(extension)}` is not a type that it reads"


@cached
def _with_imports(fs: Snapshot, plain: Document, imports: tuple[Import, ...]) -> Document:
    """Launches that read a file alike share one record, so it is checked once."""
    return plain._replace(imports=imports)


@cached
def stripped(fs: Snapshot, path: str) -> Document | None:
    """Without its frontmatter and comments. None if no text is left."""
    source = fs.source(path)
    if source is None:
        return None
    document = verbatim(path, source, (), parent(source.path))
    pieces = source.parsed(kept_pieces)
    if pieces is None:
        return document if source.text.strip(JS_SPACE) else None
    document = assembled(document, pieces)
    return document if document.text().strip(JS_SPACE) else None
