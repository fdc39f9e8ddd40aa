"""A skill's frontmatter: its keys, their values, and all of it at once for an empty file."""

from __future__ import annotations

import re

from agentreads.analysis.readers import FileView
from agentreads.features.completion.offer import Kind, Offer, Offers
from agentreads.features.markup import fenced
from agentreads.features.moves import is_valid_name
from agentreads.features.skill_schema import KEYS, documentation
from agentreads.loading.skills import folder_name
from agentreads.rules.skills.edits import portable, written_name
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
    return Offers(line, [Offer("skill", Kind.SKELETON, plain, "A new skill", fenced(plain), matches, snippet)])


def keys_and_values(view: FileView, offset: int) -> Offers | None:
    text, frontmatter = view.source.text, view.source.parsed(Frontmatter)
    line = line_around(text, offset)
    start, end = frontmatter.inner
    # Until it is closed, the line after the last field is a part of it.
    if frontmatter.placement is Placement.ABSENT or not start <= line.start < end + (
        frontmatter.placement is Placement.UNCLOSED
    ):
        return None
    before, after = text[line.start : offset], text[offset : line.end]
    if re.fullmatch(r"(?:\w[\w-]*)?", before) and (rest := re.match(r"([\w-]*)[ \t]*(:|\Z)", after)):
        others = {field.key for field in frontmatter.fields if field.key_span.start != line.start}
        offers = [_key(view, key, has_colon=bool(rest[2])) for key in KEYS if key not in others]
        return Offers(Span(line.start, offset + len(rest[1])), offers)
    if (typed := re.fullmatch(r"([\w-]+):([ \t]*)([\w-]*)", before)) and typed[1] in KEYS:
        rest = re.match(r"[\w-]*", after)
        gap = "" if typed[2] else " "
        offers = [Offer(value, Kind.VALUE, gap + value, "", why, value) for value, why in _values(view, typed[1])]
        return Offers(Span(offset - len(typed[3]), offset + (rest.end() if rest else 0)), offers)
    return None


def _key(view: FileView, key: str, *, has_colon: bool) -> Offer:
    agents = [agent for agent in view.project.agents if agent.skills]
    users = [agent.title for agent in agents if agent.skills and key in agent.skills.fields]
    detail = listed(users) if users else "No agent acts on it"
    text = key if has_colon else f"{key}: "
    leads_on = not has_colon and bool(_values(view, key))
    return Offer(key, Kind.KEY, text, detail, documentation(key, agents), key, leads_on=leads_on)


def _values(view: FileView, key: str) -> tuple[tuple[str, str], ...]:
    return ((written_name(_own_name(view)), "After the skill's folder."),) if key == "name" else KEYS[key].values


def _own_name(view: FileView) -> str:
    folder = folder_name(view.source.path)
    return folder if is_valid_name(folder) else portable(folder) or "skill"
