"""What the agents make of the text under the mouse."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.analysis.per_file.readers import FileView
from agentreads.features.agent_order import sorted_by_use
from agentreads.features.hover.files import about_file
from agentreads.features.hover.globs import about_glob
from agentreads.features.hover.hidden import about_hidden
from agentreads.features.hover.imports import about_token, token_at
from agentreads.features.hover.skills import about_command, about_skill
from agentreads.features.hover.slots import about_slot
from agentreads.features.hover.subagents import about_subagent
from agentreads.features.keys.rule_keys import meanings, rule_keys
from agentreads.features.markup import code
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import Span, first_line
from agentreads.text.wording import excerpt


class Hover(NamedTuple):
    span: Span
    markdown: str


def hover(view: FileView, offset: int) -> Hover | None:
    view = sorted_by_use(view)
    if found := about_hidden(view.source, offset):
        return Hover(*found)
    if found := about_glob(view, offset):
        return Hover(*found)
    if view.subagents and (found := about_subagent(view, offset)):
        return Hover(*found)
    if view.skills and (found := about_skill(view, offset)):
        return Hover(*found)
    if (view.skills or view.commands) and (found := about_slot(view, offset)):
        return Hover(*found)
    if view.commands and not view.uses and (found := about_command(view, offset)):
        return Hover(*found)
    field = view.source.parsed(Frontmatter).field_at(offset) if view.uses else None
    if field and field.key_span.holds(offset) and (keys := rule_keys(view)):
        return Hover(field.key_span, f"{code(excerpt(field.key))}\n\n{meanings(keys, field.key)}")
    top = first_line(view.source.text)
    token = token_at(view, offset)
    parts = [about_token(view, token.start)] if token else []
    if offset <= top.end and (view.uses or view.alone):
        parts.append(about_file(view))
    return Hover(token or top, "\n\n---\n\n".join(parts)) if parts else None
