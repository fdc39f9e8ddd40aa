"""Pasting imports into the text that names them."""

from __future__ import annotations

from collections.abc import Callable

from agentreads.files.disk import ReadError
from agentreads.files.memo import cached
from agentreads.files.paths import parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.document import Document, Import, ImportOutcome, Piece, Token, assembled, verbatim
from agentreads.records import NamedTuple
from agentreads.text.spans import Span

# Files that all import each other expand differently on every route. After this many tokens we let one expansion
# stand for the others. By then the text is longer than any agent's limit, so only the stated size is inexact.
_EXACT_TOKENS = 25_000


class Resolution(NamedTuple):
    """Where a token leads, cycles and depth aside."""

    outcome: ImportOutcome
    target: str  # As the agent names it, and compares it in looking for cycles.
    source: Source | None = None
    reason: str = ""


class ImportDialect(NamedTuple):
    scan: Callable[[str], tuple[Token, ...]]
    resolve: Callable[[Snapshot, str, str, str], Resolution]  # From the folder, the token's path and the boundary.
    replace: Callable[[Import], tuple[Piece, ...] | None]  # None: the token stays.
    max_depth: int
    starts_on_chain: bool  # Whether importing the context file itself closes a cycle.


def opened(fs: Snapshot, target: str) -> Resolution:
    """For a target that the agent has decided to read."""
    found = fs.read(target)
    if isinstance(found, Source):
        return Resolution(ImportOutcome.LOADED, target, found)
    if found is ReadError.FOLDER:
        return Resolution(ImportOutcome.DIRECTORY, target)
    is_missing = found in (ReadError.MISSING, ReadError.BROKEN_LINK)
    return Resolution(ImportOutcome.MISSING if is_missing else ImportOutcome.UNREADABLE, target, None, found.value)


@cached
def expand(fs: Snapshot, dialect: ImportDialect, path: str, boundary: str) -> Document | None:
    """None if the file cannot be read."""
    source = fs.source(path)
    if source is None:
        return None
    chain = frozenset([source.path] if dialect.starts_on_chain else [])
    return _Expansion(fs, dialect, boundary).expand(path, source, 0, chain).document


class _Expanded(NamedTuple):
    document: Document
    reach: frozenset[str]  # Every target named in it or below.
    cycles: frozenset[str]  # Those that were on the chain above it.


_NOTHING: frozenset[str] = frozenset()


class _Expansion:
    def __init__(self, fs: Snapshot, dialect: ImportDialect, boundary: str) -> None:
        self.fs = fs
        self.dialect = dialect
        self.boundary = boundary
        self.done: dict[tuple[str, int], _Expanded] = {}
        self.resolved: dict[tuple[str, str], Resolution] = {}
        self.tokens = 0

    def expand(self, path: str, source: Source, depth: int, chain: frozenset[str]) -> _Expanded:
        tokens = source.parsed(self.dialect.scan) if "@" in source.text else ()
        base = parent(path)
        if not tokens:
            return _Expanded(verbatim(path, source, (), base, self.boundary), _NOTHING, _NOTHING)
        self.tokens += len(tokens)
        reach: set[str] = set()
        if depth >= self.dialect.max_depth:
            imports = tuple([Import(token, ImportOutcome.TOO_DEEP, "") for token in tokens])
        else:
            below: dict[str, Import] = {}
            for token in tokens:
                if token.path not in below:
                    below[token.path] = self._follow(token, base, depth, chain, reach)
            imports = tuple([Import(token, *below[token.path][1:]) for token in tokens])
        document = self._pasted(verbatim(path, source, imports, base, self.boundary))
        return _Expanded(document, frozenset(reach), chain & reach)

    def _follow(self, token: Token, base: str, depth: int, chain: frozenset[str], reach: set[str]) -> Import:
        if (base, token.path) not in self.resolved:
            self.resolved[base, token.path] = self.dialect.resolve(self.fs, base, token.path, self.boundary)
        outcome, target, source, reason = self.resolved[base, token.path]
        reach.add(target)
        if target in chain and outcome not in (ImportOutcome.MISSING, ImportOutcome.OUTSIDE):
            return Import(token, ImportOutcome.CYCLE, target)
        if source is None:
            return Import(token, outcome, target, None, reason)
        chain |= {target}
        child = self.done.get((target, depth))
        if child is None or (self.tokens < _EXACT_TOKENS and chain & child.reach != child.cycles):
            child = self.done[target, depth] = self.expand(target, source, depth + 1, chain)
        reach |= child.reach
        return Import(token, outcome, target, child.document)

    def _pasted(self, plain: Document) -> Document:
        pieces: list[Piece] = []
        imports = []
        done = 0
        for item in plain.imports:
            replacement = self.dialect.replace(item)
            if replacement is not None:
                pieces += [Span(done, item.token.span.start), *replacement]
                done = item.token.span.end
            imports.append(item._replace(is_rewritten=True) if replacement and not item.document else item)
        if not pieces:
            return plain
        return assembled(plain._replace(imports=tuple(imports)), (*pieces, Span(done, plain.length)))
