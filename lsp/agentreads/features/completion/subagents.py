"""A subagent's frontmatter: its keys, their values, tools and skills, and all of it at once for an empty file."""

from __future__ import annotations

import re

from agentreads.analysis.readers import FileView, SubagentUse
from agentreads.authoring.skill_edits import name_after, written_name
from agentreads.authoring.subagent_keys import DENIED, TOOLS
from agentreads.features.completion.offer import Offer, OfferKind, Offers
from agentreads.features.markup import escaped, fenced
from agentreads.features.skill_schema import KEYS
from agentreads.model.skill import SkillStatus
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.text.spans import Span, first_line, line_around, line_ending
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
    line, top = line_around(text, offset), first_line(text)
    if offset <= top.end and re.fullmatch(r"[ \t]*|-{1,3}|\w+", top.of(text)) and not text[top.end :].strip():
        return Offers(top, [_skeleton(view, top.of(text))])
    start, end = frontmatter.inner
    is_open = frontmatter.placement is Placement.UNCLOSED  # Then the line after the last field is a part of it.
    if frontmatter.placement is Placement.ABSENT or not start <= line.start < end + is_open:
        return None
    before, after = text[line.start : offset], text[offset : line.end]
    if re.fullmatch(r"(?:\w[\w-]*)?", before) and (rest := re.match(r"([\w-]*)[ \t]*(:|\Z)", after)):
        others = {field.key for field in frontmatter.fields if field.key_span.start != line.start}
        fields = use.agent.subagents.fields if use.agent.subagents else {}
        offers = [_key(use, key, why, has_colon=bool(rest[2])) for key, why in fields.items() if key not in others]
        return Offers(Span(line.start, offset + len(rest[1])), offers)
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


def _skeleton(view: FileView, typed: str) -> Offer:
    name = written_name(name_after(view.source.path))
    form = line_ending(view.source.text).join(("---", f"name: {name}", "description: {}", "---", "", "{}"))
    plain, snippet = form.format(_DESCRIPTION, ""), form.format(f"${{1:{_DESCRIPTION}}}", "$0")
    matches = "subagent" if typed.isalnum() else typed or "subagent"
    return Offer("subagent", OfferKind.SKELETON, plain, "A new subagent", fenced(plain), matches, snippet)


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
