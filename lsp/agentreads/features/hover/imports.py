"""The hover on an `@path`: the text that it brings in, or why it brings none."""

from __future__ import annotations

import os
from collections.abc import Iterator

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.portion import Portion
from agentreads.analysis.per_file.readers import FileUse, FileView
from agentreads.analysis.projects.project import agents_in_use
from agentreads.features.markup import by_agent, code, escaped, fenced
from agentreads.features.views.status import pressing
from agentreads.files.paths import name_of
from agentreads.loading.prompt import document_tokens
from agentreads.model.agent import Agent
from agentreads.model.document import Document, Import, ImportOutcome
from agentreads.syntax.mentions import MAX_TOKEN, MarkdownContext, mention_at, mention_offsets, outline_of, word_at
from agentreads.text.secrets import is_env_file, redact, redact_env
from agentreads.text.spans import Span
from agentreads.text.wording import count, listed, size

_MAX_LINES = 60
_MAX_LENGTH = 6000
_IN_CODE = (
    MarkdownContext.CODE,
    MarkdownContext.INDENTED,
    MarkdownContext.UNCLOSED_FENCE,
    MarkdownContext.STRAY_BACKTICK,
)


def token_at(view: FileView, offset: int) -> Span | None:
    """A token of any agent, or else an `@word` that none takes up."""
    spans = [item.token.span for _, document in view.documents for item in document.imports]
    if found := max((span for span in spans if span.holds(offset)), key=lambda span: span.end, default=None):
        return found
    near = (
        [at for at in view.source.parsed(mention_offsets) if offset - MAX_TOKEN < at <= offset]
        if view.documents
        else []
    )
    word = word_at(view.source.text, near[-1]) if near else None
    return word if word and word.holds(offset) else None


def about_token(view: FileView, at: int) -> str:
    uses = {use.agent: use for use in view.uses}
    answers = []
    arrivals: list[tuple[Agent, tuple[Document, ...]]] = []
    for agent, document in view.documents:
        item = next((item for item in document.imports if item.token.span.start == at), None)
        if item and item.document:
            arrivals.append((agent, Portion(agent, item.document).blocks))
            answer = _cost(arrivals[-1][1], uses.get(agent)) + _fate_at_the_limit(uses.get(agent), at)
            answer += f" ({agent.importing.remark})" if agent.importing and agent.importing.remark else ""
        elif document.literal_in:
            answer = f"leaves it literal: no imports in {escaped(document.literal_in)}"
        else:
            answer = _failure(view, agent, item) if item else _not_a_token(view, agent, at)
        answers.append((agent.title, answer))
    parts = [by_agent("What it does here", answers)]
    if arrivals:
        # A hover has room for a dozen lines, so the file is named only where the token does not name it.
        name = view.project.site.short(arrivals[0][1][0].source.path)
        title = [] if view.source.text.startswith(name, at + 1) else [code(name)]
        parts = [*title, *parts, *_text(view, arrivals)]
    return "\n\n".join(parts)


def _cost(documents: tuple[Document, ...], use: FileUse | None) -> str:
    file = use and use.file
    total = sum(document.size for document in documents)
    cost = f"imports {size(total)}, about {count(sum(map(document_tokens, documents)), 'token')}"
    if file and file.usage and file.usage.limit and pressing(file.usage):
        share = total / file.usage.limit
        cost += f", {'under 1%' if share < 0.01 else f'{share:.0%}'} of the {size(file.usage.limit)} budget"
    return cost


def _fate_at_the_limit(use: FileUse | None, at: int) -> str:
    own = use and use.portion
    portion = own and own.imports().get(at)
    if portion is None or portion.room is None:
        return ""
    return (
        "; **the size limit cuts it short**" if portion.room else "; **none of it arrives: it is past the size limit**"
    )


def _failure(view: FileView, agent: Agent, item: Import) -> str:
    reason = escaped(reasons.of_import(agent, item).reason)
    if item.outcome is ImportOutcome.MISSING:
        reason = f"{code(view.project.site.short(os.path.normpath(item.target)))} does not exist"
    if item.outcome is ImportOutcome.NEEDS_APPROVAL:
        return f"asks the user first: {reason}"
    return f"{'puts an error comment in its place' if item.is_rewritten else 'leaves it literal'}: {reason}"


def _not_a_token(view: FileView, agent: Agent, at: int) -> str:
    if agent.importing is None:
        return "leaves it literal: no imports"
    if mention_at(view.source.parsed(outline_of), at).markdown_context in _IN_CODE:
        return "leaves it literal: it stands in code"
    return "leaves it literal: sees no import here"


def _text(view: FileView, arrivals: list[tuple[Agent, tuple[Document, ...]]]) -> Iterator[str]:
    """Once: as the first agent in use gets it."""
    in_use = agents_in_use(view.fs, view.project)
    texts = {agent: _start_of(documents) for agent, documents in arrivals}
    agent, documents = next((arrival for arrival in arrivals if arrival[0].name in in_use), arrivals[0])
    text = texts[agent]
    alike = [other.title for other, own in texts.items() if own.strip() == text.strip()]
    if len(alike) < len(texts):
        yield f"As {listed(alike)} {'gets' if len(alike) == 1 else 'get'} it:"
    shown = "".join(text[:_MAX_LENGTH].splitlines(keepends=True)[:_MAX_LINES])
    yield fenced(shown)
    if text[len(shown) :].strip():
        rest = sum(document.size for document in documents) - len(shown.encode("utf-8", "replace"))
        yield f"*Cut here: {size(max(rest, 1))} more is not shown.*"


def _start_of(documents: tuple[Document, ...]) -> str:
    """A little more than is shown, with secrets masked."""
    parts = []
    room = _MAX_LENGTH + 100
    for document in documents:
        for text, part_of, offset, _, is_marker in document.segments():
            source = part_of.source
            if not is_marker and is_env_file(name_of(source.path)):
                text = redact_env(text[:room])
            elif not is_marker:
                text = redact(text) if source.is_partial else source.parsed(redact)[offset : offset + len(text)]
            parts.append(text[:room])
            if (room := room - len(text)) <= 0:
                return "".join(parts)
        parts.append("\n")
    return "".join(parts)
