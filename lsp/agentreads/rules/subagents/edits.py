"""Fixes for a subagent's frontmatter."""

from __future__ import annotations

import re

from agentreads.authoring.skill_edits import (
    can_edit,
    drafted_description,
    name_after,
    portable,
    set_field,
    set_name,
    set_text,
    written_name,
)
from agentreads.authoring.skill_text import SkillText
from agentreads.loading.what_if import if_subagent_held
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix
from agentreads.model.subagent import Definition, SubagentDefect, SubagentDefectKind
from agentreads.rules.skills.fields import correction_to
from agentreads.rules.subjects import SubagentFile
from agentreads.syntax.frontmatter import Placement, scalar_for
from agentreads.syntax.yaml_nodes import Items, Scalar
from agentreads.text.spans import Edit, Span, line_ending, text_start


def read_as(agent: Agent, file: SubagentFile, text: str) -> Definition:
    """How the agent would read the file if it held this text."""
    return if_subagent_held(agent, file.text.path, text, file.definition.plugin)


def fixes_for(agent: Agent, file: SubagentFile, defect: SubagentDefect) -> tuple[Fix, ...]:
    text = file.text
    if defect.kind is SubagentDefectKind.NO_FRONTMATTER and text.frontmatter.placement is Placement.ABSENT:
        return (_new_frontmatter(file),)
    if not can_edit(text):
        return ()
    if defect.kind is SubagentDefectKind.BAD_FRONTMATTER:
        return _description_as_block(agent, text)
    if defect.kind is SubagentDefectKind.NAME:
        return correction_to(text, "name") or _name(file)
    if defect.kind is SubagentDefectKind.DESCRIPTION:
        return correction_to(text, "description") or _description(file)
    return _no_hooks(text) if defect.key == "hooks" else ()


def _new_frontmatter(file: SubagentFile) -> Fix:
    text = file.text.source.text
    start, end, name = text_start(text), line_ending(text), name_after(file.definition.path)
    lines = ("---", f"name: {written_name(name)}", f"description: {scalar_for(_draft(file), end)}", "---", "", "")
    return Fix("Insert frontmatter", False, (Edit(file.text.path, Span(start, start), end.join(lines)),))


def _draft(file: SubagentFile) -> str:
    return drafted_description(file.text, name_after(file.definition.path), "subagent")


def _name(file: SubagentFile) -> tuple[Fix, ...]:
    text, field = file.text, file.text.frontmatter.field("name")
    written = text.frontmatter.meant(field) if field else ""
    node = text.frontmatter.alone(field) if field else None
    if isinstance(node, Scalar) and isinstance(node.typed, bool | float) and not written.startswith("-"):
        return (Fix("Put the name in quotes", True, (set_name(text, written),)),)
    name = portable(written) or name_after(file.definition.path)
    return (Fix(f"Name it `{name}`", not written, (set_name(text, name),)),)


def _description(file: SubagentFile) -> tuple[Fix, ...]:
    text, frontmatter = file.text, file.text.frontmatter
    field = frontmatter.field("description")
    if field and (meant := frontmatter.meant(field)) and meant not in ("null", "~"):
        is_scalar = isinstance(frontmatter.alone(field), Scalar)
        return (Fix("Write the description as text", is_scalar, (set_text(text, "description", meant),)),)
    if not field and (when := frontmatter.field("when_to_use")):
        return (Fix("Make `when_to_use` the description", False, (Edit(text.path, when.key_span, "description"),)),)
    return (Fix("Take a description from the body", False, (set_text(text, "description", _draft(file)),)),)


def _no_hooks(text: SkillText) -> tuple[Fix, ...]:
    field = text.frontmatter.field("hooks")
    if field is None or text.frontmatter.alone(field) != Items(()):
        return ()
    written = field.value_span.of(text.source.text)
    return (Fix("Write `{}`", True, (set_field(text, "hooks", re.sub(r"\[\s*\]", "{}", written, count=1)),)),)


def _description_as_block(agent: Agent, text: SkillText) -> tuple[Fix, ...]:
    """For examples that are pasted at the margin: all up to the next key that the agent knows."""
    whole, fields = text.source.text, text.frontmatter.fields
    first = next((field for field in fields if field.key == "description"), None)
    if first is None or agent.subagents is None:
        return ()
    later = (f.key_span.start for f in fields if f.key in agent.subagents.fields and f.key_span > first.key_span)
    written = whole[first.value_span.start : next(later, text.frontmatter.inner.end)].rstrip()
    if "\n" not in written or written[0] in "|>":
        return ()
    lines = [f"  {line}" if line.strip() else "" for line in re.split(r"\r?\n", written.strip())]
    span = Span(first.key_span.end, first.value_span.start + len(written))
    edit = Edit(text.path, span, line_ending(whole).join((": |-", *lines)))
    return (Fix("Indent the description as a block, up to the next known key", False, (edit,)),)
