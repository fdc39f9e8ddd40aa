"""Imports that are fine by themselves, and wrong together."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.model.document import Document, Import, ImportOutcome, Step
from agentreads.model.finding import Fix, Place, Severity
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.rules.rule import MAX_ALIKE, Context, FixGuard, Problem, Rule, Site
from agentreads.syntax.mentions import MAX_TOKEN
from agentreads.syntax.prose import is_prose
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit, Span, after_line_end, line_around
from agentreads.text.wording import excerpt, size


def import_chain(site: Site, steps: tuple[Step, ...]) -> tuple[Place, ...]:
    return tuple(
        Place(
            importer.source.path, by.token.span, f"{site.short(importer.source.path)} imports {excerpt(by.token.path)}"
        )
        for importer, by in steps
    )


def is_reentry(document: Document, steps: tuple[Step, ...]) -> bool:
    """Whether the way to this document passes a file twice. Some agents go round a cycle once before they notice."""
    return len({document.source, *(step.importer.source for step in steps)}) <= len(steps)


CYCLE = Rule(
    "import-cycle",
    Severity.WARNING,
    """An import leads back to a file that is already being imported.

    Radian leaves the token in the text, Claude Code skips it, and Gemini CLI pastes the context file a second time
    before it notices. The finding stands on the token that closes the cycle, with the chain as related locations. It
    is never lowered below a warning.

    Fix: remove the token (unsafe: another token of the cycle may be the wrong one).
    """,
    is_for_everyone=True,
    guard=FixGuard.IMPORT_WORKS_ELSEWHERE,
)


@CYCLE.on(FileOutcome.LOADED, FileOutcome.DROPPED, FileOutcome.ON_DEMAND)
def _cycle(context: Context, file: ContextFile) -> Iterator[Problem]:
    top = file.document
    if top is None or not top.imports:
        return
    reported: dict[str, set[Span]] = {}  # Files that all import each other are met on many routes.
    for document, steps in top.tree():
        own = reported.setdefault(document.source.path, set())
        for item in () if is_reentry(document, steps) else document.imports:
            closes = item.outcome is ImportOutcome.CYCLE or (item.document and item.document.source is top.source)
            if closes and item.token.span not in own and len(own) < MAX_ALIKE:
                own.add(item.token.span)
                yield _closing(context, document, item, steps)


def _closing(context: Context, document: Document, item: Import, steps: tuple[Step, ...]) -> Problem:
    source, span = document.source, item.token.span
    names = [context.short(d.source.path) for d in (*(step.importer for step in steps), document)]
    back = context.short(context.fs.identity(item.target))
    ring = " → ".join([*names[names.index(back) if back in names else 0 :], back])
    sentences = (f"{excerpt(span.of(source.text))} closes a cycle in {WHO}: {ring}.", "It adds nothing new.")
    edit = Edit(source.path, _with_its_space(source.text, span), "")
    fixes = (Fix("Remove the import", False, (edit,), stands_alone=True),) if is_prose(source.path) else ()
    chain = import_chain(context.site, steps)
    return Problem(source.path, span, sentences, fixes, related=chain, echoes=chain[:1])


def _with_its_space(text: str, token: Span) -> Span:
    line = line_around(text, token.start)
    if line.end - line.start < 2 * MAX_TOKEN and line.of(text).strip(" \t-*") == token.of(text):
        return Span(line.start, after_line_end(text, line.end))
    return Span(token.start - (text[token.start - 1 : token.start] == " "), token.end)


REPEATED = Rule(
    "import-repeated",
    Severity.INFO,
    """The agent pastes the same file twice.

    Radian and Gemini CLI paste a file each time that it is named, also if it is loaded as a context file anyway. Each
    copy is paid for in every request, and counts against the size limits.
    """,
)


@REPEATED.on(Load)
def _repeated(context: Context, load: Load) -> Iterator[Problem]:
    importing = context.agent.importing
    if importing is None or not importing.pastes:
        return
    documents = [file.document for file in load.files if file.document and file.is_loaded]
    noted = {(issue.path, issue.span) for issue in load.issues}
    seen = {document.source.path for document in documents}
    for document in documents:
        if document.imports:
            pasted, has_repeats = _pasted(context.fs, document)
            if has_repeats or not seen.isdisjoint(pasted):
                copies = islice(_second_copies(context, document, seen, (document.source.path,)), MAX_ALIKE)
                yield from (copy for copy in copies if (copy.path, copy.span) not in noted)
            seen |= pasted


@cached
def _pasted(fs: Snapshot, top: Document) -> tuple[frozenset[str], bool]:
    paths = [item.document.source.path for below, _ in top.tree() for item in below.imports if item.document]
    distinct = frozenset(paths)
    return distinct, len(distinct) < len(paths)


def _second_copies(context: Context, document: Document, seen: set[str], chain: tuple[str, ...]) -> Iterator[Problem]:
    for item in document.imports:
        below = item.document
        if below is None or below.source.path in chain:
            continue
        if below.source.path not in seen:
            seen.add(below.source.path)
            yield from _second_copies(context, below, seen, (*chain, below.source.path))
        elif below.size:
            sentence = (
                f"{WHO} already get{S} {context.short(below.source.path)}, and paste{S} it again here: "
                f"{size(below.source.size)} more in every request."
            )
            yield Problem(document.source.path, item.token.span, (sentence,))
