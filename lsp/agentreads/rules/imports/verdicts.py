"""Which rule each `@word` in a document falls under, for one agent."""

from __future__ import annotations

from collections.abc import Iterator
from enum import auto

from agentreads.authoring.import_intent import Intent, Meaning, intent_at, means_the_folder, named_file
from agentreads.files.memo import cached
from agentreads.files.paths import has_drive, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.what_if import if_started_in
from agentreads.model.agent import Importing
from agentreads.model.document import Document, Import, ImportOutcome
from agentreads.records import Enum, NamedTuple
from agentreads.rules.rule import MAX_ALIKE, Context
from agentreads.syntax.mentions import MarkdownContext, context_at, mention_offsets, word_at
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span
from agentreads.text.wording import excerpt

# A file shows 200 findings. Past this many tokens that need a closer look, the others are left alone.
MAX_ATTEMPTS = 5000


class Verdict(Enum):
    MISSING = auto()
    NOISE = auto()
    ACCIDENTAL = auto()
    PUNCTUATION = auto()
    OUTSIDE = auto()
    NEEDS_APPROVAL = auto()
    SYMLINK = auto()
    TOO_DEEP = auto()
    UNREADABLE = auto()
    DIRECTORY = auto()
    UNINTENDED = auto()
    NOT_RECOGNIZED = auto()
    IN_CODE = auto()
    UNSUPPORTED = auto()


class Attempt(NamedTuple):
    document: Document
    span: Span
    intent: Intent
    item: Import | None = None  # None if the agent sees no token.
    rank: int = 0  # How many with the same verdict come before it in the file. Costly advice is for the first ones.

    @property
    def source(self) -> Source:
        return self.document.source

    @property
    def path(self) -> str:
        return self.document.source.path

    @property
    def base(self) -> str:
        return self.document.base or parent(self.document.path)

    @property
    def shown(self) -> str:
        """The token as the author meant it, for a message."""
        return excerpt(self.intent.span.of(self.source.text))


_WORKS = (ImportOutcome.LOADED, ImportOutcome.ALREADY_LOADED, ImportOutcome.EMPTY, ImportOutcome.EXCLUDED)
_WHATEVER_WAS_MEANT = {
    ImportOutcome.SYMLINK: Verdict.SYMLINK,
    ImportOutcome.UNREADABLE: Verdict.UNREADABLE,
    ImportOutcome.DIRECTORY: Verdict.DIRECTORY,
}
_IF_MEANT = {
    ImportOutcome.MISSING: Verdict.MISSING,
    ImportOutcome.OUTSIDE: Verdict.OUTSIDE,
    ImportOutcome.NEEDS_APPROVAL: Verdict.NEEDS_APPROVAL,
    ImportOutcome.TOO_DEEP: Verdict.TOO_DEEP,
}
_QUOTED = (MarkdownContext.CODE, MarkdownContext.COMMENT)


def verdicts(context: Context, document: Document) -> Iterator[tuple[Verdict, Attempt]]:
    counts: dict[Verdict, int] = {}
    for verdict, attempt in _verdicts(context, document):
        rank = counts[verdict] = counts.get(verdict, -1) + 1
        if rank < MAX_ALIKE:
            yield verdict, Attempt(*attempt[:-1], rank) if rank else attempt


def _verdicts(context: Context, document: Document) -> Iterator[tuple[Verdict, Attempt]]:
    importing = context.agent.importing
    if importing is None or document.literal_in:
        yield from _unsupported(context, document)
        return
    text = document.source.parsed_text
    may_quote = "<!--" in text or "`" in text or "~~~" in text
    attempts = 0
    for item in document.imports:
        if item.outcome in _WORKS or item.outcome is ImportOutcome.CYCLE:
            if item.document and may_quote and context_at(document.source, item.token.span.start) in _QUOTED:
                span = item.token.span
                yield Verdict.UNINTENDED, Attempt(document, span, Intent(Meaning.PROSE, span, item.token.path), item)
        elif (attempts := attempts + 1) <= MAX_ATTEMPTS:
            yield from _failed(context, document, item)
    if text.count("@") > len(document.imports) and is_prose(document.source.path):
        yield from _unseen(context, importing, document)


def _failed(context: Context, document: Document, item: Import) -> Iterator[tuple[Verdict, Attempt]]:
    span, outcome = item.token.span, item.outcome
    intent = intent_at(context.fs, document.source, span.start, document.base, context.site.root)
    is_tag = outcome is ImportOutcome.DIRECTORY and not means_the_folder(document.source, intent)
    if outcome is not ImportOutcome.TOO_DEEP and _is_for_windows(intent):
        verdict, span = Verdict.MISSING, intent.span  # Some agents end the token at a backslash.
    elif outcome in _WHATEVER_WAS_MEANT and not is_tag and context_at(document.source, span.start) not in _QUOTED:
        verdict = _WHATEVER_WAS_MEANT[outcome]
    elif intent.meaning is Meaning.PROSE:
        site = context.site
        is_shown = site.makes_hints or (item.is_rewritten and context.agent.name not in site.muted)
        if outcome is ImportOutcome.TOO_DEEP or not is_shown:
            return
        verdict = Verdict.ACCIDENTAL if item.is_rewritten else Verdict.NOISE
    elif outcome is ImportOutcome.TOO_DEEP:
        verdict = Verdict.TOO_DEEP
    elif intent.meaning is Meaning.FROM_ROOT:
        verdict = Verdict.MISSING
    elif outcome is ImportOutcome.MISSING and intent.meaning is Meaning.FILE and intent.span.end < span.end:
        verdict = Verdict.PUNCTUATION
    else:
        verdict = _IF_MEANT.get(outcome, Verdict.MISSING)
    yield verdict, Attempt(document, span, intent, item)


def _is_for_windows(intent: Intent) -> bool:
    return intent.meaning is Meaning.BACKSLASHES or (intent.meaning is Meaning.PATH and has_drive(intent.path))


def _unseen(context: Context, importing: Importing, document: Document) -> Iterator[tuple[Verdict, Attempt]]:
    """Words that name a file, and that the agent does not take for imports."""
    source = document.source
    seen = {item.token.span.start for item in document.imports}
    for at in [at for at in source.parsed(mention_offsets) if at not in seen][:MAX_ATTEMPTS]:
        if (
            document.boundary
            and source.text.startswith("@~/", at)
            and not importing.scan(word_at(source.text, at).of(source.text))
        ):
            intent = intent_at(context.fs, source, at, document.base, context.site.root)
            if intent.meaning is Meaning.PATH:
                yield Verdict.OUTSIDE, Attempt(document, intent.span, intent)
            continue
        if source.text.startswith(("@.\\", "@..\\"), at) and context_at(source, at) is MarkdownContext.PROSE:
            intent = intent_at(context.fs, source, at, document.base, context.site.root)
            if intent.meaning is Meaning.BACKSLASHES:
                yield Verdict.MISSING, Attempt(document, intent.span, intent)
                continue
        named = named_file(context.fs, source.text, at, document.base)
        if named is None or source.text[at - 1 : at] == "=":  # As in `curl -F file=@data.json`.
            continue
        markdown_context = context_at(source, at)
        if markdown_context in (MarkdownContext.UNCLOSED_FENCE, MarkdownContext.STRAY_BACKTICK):
            yield Verdict.IN_CODE, Attempt(document, named.span, named)
        elif markdown_context in (MarkdownContext.PROSE, MarkdownContext.HTML):
            is_hidden = _is_token_by_itself(importing, source.text, at, markdown_context)
            yield Verdict.IN_CODE if is_hidden else Verdict.NOT_RECOGNIZED, Attempt(document, named.span, named)


def _is_token_by_itself(importing: Importing, text: str, at: int, markdown_context: MarkdownContext) -> bool:
    """Whether the agent sees the word out of its place. Then only what it takes for code can be hiding it."""
    word = text[max(0, at - 1) : word_at(text, at).end]
    if markdown_context is MarkdownContext.HTML:
        return bool(importing.scan(f"<div>\nx{word}"))
    return bool(importing.scan(f"x{word}" if at else word))


def _unsupported(context: Context, document: Document) -> Iterator[tuple[Verdict, Attempt]]:
    for intent in _meant_as_imports(context.fs, document.source, parent(document.path), context.site.root):
        if not _loads_beside(context, document, intent.target):
            yield Verdict.UNSUPPORTED, Attempt(document, intent.span, intent)


def _loads_beside(context: Context, document: Document, target: str | None) -> bool:
    """The model has the file anyway, as with `@AGENTS.md` in a CLAUDE.md for an agent that reads both."""
    folder, agent = parent(document.path), context.agent
    if not target or parent(target) != folder or name_of(target) not in agent.context_names:
        return False
    loaded = if_started_in(context.fs, agent, context.fs.identity(folder), context.site.host).loaded
    return any(file.real == context.fs.identity(target) for file in loaded)


@cached
def _meant_as_imports(fs: Snapshot, source: Source, base: str, root: str) -> list[Intent]:
    """The first few: the finding needs only one that no other finding takes."""
    meant = []
    for at in source.parsed(mention_offsets)[:MAX_ATTEMPTS]:
        intent = intent_at(fs, source, at, base, root)
        before = source.text[at - 1 : at].strip()
        is_meant = intent.meaning is not Meaning.PROSE and (not before or (intent.target and before != "="))
        if is_meant and context_at(source, at) is MarkdownContext.PROSE:
            meant.append(intent)
            if len(meant) == 3:
                break
    return meant
