"""Hovers in a subagent's file: on its first line, and on a frontmatter key."""

from __future__ import annotations

from agentreads.analysis.arrival.reasons import of_subagent
from agentreads.analysis.per_file.readers import FileView, SubagentUse
from agentreads.authoring.subagent_keys import DENIED, TOOLS, meant_key
from agentreads.features.hover.files import file_title
from agentreads.features.markup import by_agent, code, escaped, fenced
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import Span, first_line
from agentreads.text.units import estimate_tokens
from agentreads.text.wording import count, excerpt

_MAX_ENTRY = 2000


def about_subagent(view: FileView, offset: int) -> tuple[Span, str] | None:
    if field := view.source.parsed(Frontmatter).field_at(offset):
        answers = [(use.agent.title, _meaning(use, field.key)) for use in view.subagents]
        parts = [code(excerpt(field.key)), by_agent("What it does with this key", answers)]
        if field.key in ("name", "description", TOOLS, DENIED):
            parts += _entries(view)
        return field.key_span if offset <= field.key_span.end else field.span, "\n\n".join(parts)
    top = first_line(view.source.text)
    if offset > top.end:
        return None
    fates = by_agent("What it does with this subagent", [(use.agent.title, _fate(use)) for use in view.subagents])
    return top, "\n\n".join((file_title(view), fates, *_entries(view)))


def _meaning(use: SubagentUse, key: str) -> str:
    fields = use.agent.subagents.fields if use.agent.subagents else {}
    meant = meant_key(key)
    return fields.get(key) or (f"Ignored. The key is `{meant}`." if meant != key else "No effect on the listing.")


def _fate(use: SubagentUse) -> str:
    subagent = use.subagent
    _, word, reason = of_subagent(use.load.launch, subagent)
    parts = [f"{word} as {code(excerpt(subagent.name))}" if subagent.is_listed else word]
    parts += [escaped(reason)] if reason else []
    if subagent.entry:
        parts.append(f"about {count(estimate_tokens(subagent.entry), 'token')} in every request")
    return ("once installed: " if use.load.launch.plugins else "") + " · ".join(parts)


def _entries(view: FileView) -> list[str]:
    entries = dict.fromkeys(" ".join(use.subagent.entry.split()) for use in view.subagents)
    return [fenced(excerpt(entry, _MAX_ENTRY), "text") for entry in entries if entry]
