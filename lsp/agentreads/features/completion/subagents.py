"""A subagent's frontmatter: its keys, their values, tools and skills, and all of it at once for an empty file."""

from __future__ import annotations

import re

from agentreads.analysis.per_file.readers import FileView, SubagentUse
from agentreads.authoring.skill_edits import name_after, written_name
from agentreads.authoring.subagent_keys import DENIED, TOOLS
from agentreads.features.completion.offer import Offer, OfferKind, Offers
from agentreads.features.completion.typed import (
    key_being_typed,
    line_in_frontmatter,
    line_of_empty_file,
    skeleton_offers,
)
from agentreads.features.keys.skill_schema import KEYS
from agentreads.features.markup import escaped
from agentreads.model.skill import SkillStatus
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import Span
from agentreads.text.wording import excerpt

_DESCRIPTION = "What it does, and when to hand work to it."
_LISTS = (TOOLS, DENIED, "skills")
_PRELOADED = (SkillStatus.LISTED, SkillStatus.NAME_ONLY, SkillStatus.OVER_BUDGET)
_WORDS = {
    "permissionMode": ("default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"),
    "memory": ("project", "user", "local"),
    "color": ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"),
}


def in_subagent(view: FileView, offset: int) -> Offers | None:
    text, frontmatter, use = view.source.text, view.source.parsed(Frontmatter), view.subagents[0]
    if top := line_of_empty_file(view, offset):
        lines = ("---", f"name: {written_name(name_after(view.source.path))}", "description: {}", "---", "", "{}")
        return skeleton_offers(view, top, "subagent", lines, _DESCRIPTION)
    line = line_in_frontmatter(view, offset)
    if line is None:
        return None
    if key := key_being_typed(view, line, offset):
        fields = use.agent.subagents.fields if use.agent.subagents else {}
        unused = ((name, why) for name, why in fields.items() if name not in key.others)
        return Offers(key.span, [_key(use, name, why, has_colon=key.has_colon) for name, why in unused])
    before, after = text[line.start : offset], text[offset : line.end]
    field = next((field for field in reversed(frontmatter.fields) if field.key_span.end < offset), None)
    if field is None:
        return None
    shape = r"(\w+:|\s*-)((?:[\w\s,:\[\"'-]|\([^()]*\))*?)([\w:-]*)" if field.key in _LISTS else r"(\w+:)(\s*)([\w-]*)"
    typed = re.fullmatch(shape, before) if len(before) < 500 else None
    if typed is None:
        return None
    span = Span(offset - len(typed[3]), offset + len(re.split(r"[^\w:-]", after, maxsplit=1)[0]))
    written = re.findall(r"[\w:-]+", text[field.value_span.start : span.start] + text[span.end : field.value_span.end])
    gap = "" if typed[2] else " "
    values = [(value, why) for value, why in _values(use, field.key) if value not in written]
    return Offers(span, [Offer(value, OfferKind.VALUE, gap + value, "", why, value) for value, why in values])


def _key(use: SubagentUse, key: str, meaning: str, *, has_colon: bool) -> Offer:
    leads_on = not has_colon and bool(_values(use, key))
    return Offer(key, OfferKind.KEY, key if has_colon else f"{key}: ", use.agent.title, meaning, key, leads_on=leads_on)


def _values(use: SubagentUse, key: str) -> list[tuple[str, str]]:
    """Each with its meaning, in Markdown."""
    if key == "name" and use.subagent.definition:
        return [(written_name(name_after(use.subagent.definition.path)), "After its file.")]
    if key in (TOOLS, DENIED) and use.agent.subagents:
        return [(tool, "") for tool in use.agent.subagents.tools]
    if key == "skills":
        skills = (skill for skill in use.load.skills.skills if skill.reading and skill.status in _PRELOADED)
        return [(s.name, escaped(excerpt(s.description, 300))) for s in skills if re.fullmatch(r"\w[\w:.-]*", s.name)]
    if key in ("model", "effort"):
        return list(KEYS[key].values)
    return [(word, "") for word in _WORDS.get(key, ())]
