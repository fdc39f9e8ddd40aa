"""A skill's frontmatter: its keys, their values, and all of it at once for an empty file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from agentreads.analysis.readers import FileView
from agentreads.authoring.skill_edits import portable, written_name
from agentreads.features.completion.offer import Offer, OfferKind, Offers
from agentreads.features.markup import fenced
from agentreads.features.moves import is_valid_name
from agentreads.features.skill_schema import KEYS, command_keys, documentation
from agentreads.loading.skills import folder_name
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.text.spans import Span, first_line, line_around, line_ending
from agentreads.text.wording import listed

_DESCRIPTION = "What it does, and when to use it."


def skeleton(view: FileView, offset: int) -> Offers | None:
    """The file is still empty while its one word is being typed."""
    text = view.source.text
    line = first_line(text)
    typed = line.of(text)
    if offset > line.end or not re.fullmatch(r"[ \t]*|-{1,3}|\w+", typed) or text[line.end :].strip():
        return None
    name = _own_name(view)
    title = name.replace("-", " ").replace("_", " ").capitalize()
    form = line_ending(text).join(
        ("---", f"name: {written_name(name)}", "description: {}", "---", "", "# {}", "", "{}")
    )
    plain = form.format(_DESCRIPTION, title, "")
    snippet = form.format(f"${{1:{_DESCRIPTION}}}", f"${{2:{title}}}", "$0")
    matches = "skill" if typed.isalnum() else typed or "skill"
    return Offers(line, [Offer("skill", OfferKind.SKELETON, plain, "A new skill", fenced(plain), matches, snippet)])


class TypedKey(NamedTuple):
    span: Span
    has_colon: bool
    others: set[str]  # The keys that are there already.


class TypedValue(NamedTuple):
    key: str
    span: Span
    gap: str  # The space that is yet to be typed after the colon.

    def offers(self, values: Iterable[tuple[str, str]]) -> Offers:
        return Offers(
            self.span, [Offer(value, OfferKind.VALUE, self.gap + value, "", why, value) for value, why in values]
        )


def line_in_frontmatter(view: FileView, offset: int) -> Span | None:
    frontmatter, line = view.source.parsed(Frontmatter), line_around(view.source.text, offset)
    start, end = frontmatter.inner
    # Until it is closed, the line after the last field is a part of it.
    end += frontmatter.placement is Placement.UNCLOSED
    return line if frontmatter.placement is not Placement.ABSENT and start <= line.start < end else None


def key_being_typed(view: FileView, line: Span, offset: int) -> TypedKey | None:
    text = view.source.text
    rest = re.match(r"([\w-]*)[ \t]*(:|\Z)", text[offset : line.end])
    if not rest or not re.fullmatch(r"(?:\w[\w-]*)?", text[line.start : offset]):
        return None
    others = {field.key for field in view.source.parsed(Frontmatter).fields if field.key_span.start != line.start}
    return TypedKey(Span(line.start, offset + len(rest[1])), bool(rest[2]), others)


def value_being_typed(view: FileView, line: Span, offset: int) -> TypedValue | None:
    text = view.source.text
    typed = re.fullmatch(r"([\w-]+):([ \t]*)([\w-]*)", text[line.start : offset])
    rest = re.match(r"[\w-]*", text[offset : line.end])
    if not typed or not rest:
        return None
    return TypedValue(typed[1], Span(offset - len(typed[3]), offset + rest.end()), "" if typed[2] else " ")


def keys_and_values(view: FileView, offset: int) -> Offers | None:
    line = line_in_frontmatter(view, offset)
    of_commands = {key for use in view.commands for key in command_keys(use.agent)}
    keys = [key for key in KEYS if view.skills or key in of_commands]
    if line and (typed := key_being_typed(view, line, offset)):
        offers = [_key(view, key, has_colon=typed.has_colon) for key in keys if key not in typed.others]
        return Offers(typed.span, offers)
    if line and (value := value_being_typed(view, line, offset)) and value.key in keys:
        return value.offers(_values(view, value.key))
    return None


def _key(view: FileView, key: str, *, has_colon: bool) -> Offer:
    agents = [agent for agent in view.project.agents if agent.skills]
    users = [agent.title for agent in agents if agent.skills and key in agent.skills.fields]
    detail = listed(users) if users else "No agent acts on it"
    text = key if has_colon else f"{key}: "
    leads_on = not has_colon and bool(_values(view, key))
    return Offer(key, OfferKind.KEY, text, detail, documentation(key, agents), key, leads_on=leads_on)


def _values(view: FileView, key: str) -> tuple[tuple[str, str], ...]:
    return ((written_name(_own_name(view)), "After the skill's folder."),) if key == "name" else KEYS[key].values


def _own_name(view: FileView) -> str:
    folder = folder_name(view.source.path)
    return folder if is_valid_name(folder) else portable(folder) or "skill"
