"""The prompt that a load adds up to."""

from __future__ import annotations

from agentreads.model.agent import Agent
from agentreads.model.document import Document
from agentreads.model.load import ContextFile, Load, Passage
from agentreads.model.usage import Usage
from agentreads.text import wording
from agentreads.text.units import estimate_tokens, fitting

_SAMPLE = 1 << 16


def trimmed(file: ContextFile, document: Document, blanks: str) -> Passage:
    text = document.text()
    kept = text.lstrip(blanks)
    return Passage(kept.rstrip(blanks), document, file, len(text) - len(kept))


def escaped_attribute(value: str) -> str:
    return value.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;").replace(">", "&gt;")


def blocks(agent: Agent, load: Load) -> list[Passage]:
    return [passage for passage in agent.prompt(load) if passage.document]


def listing(agent: Agent, load: Load) -> str:
    """The entries of the skills that the model is told of."""
    skills = agent.skills
    if skills is None:
        return ""
    return "".join(skills.entry(skill, load.launch.host) for skill in load.skills.skills if skill.is_listed)


def cut_offset(file: ContextFile) -> int | None:
    """Where in the file's resulting text the agent stops, if it does."""
    if file.document is None or file.usage is None or not file.usage.is_over:
        return None
    room = max(0, file.usage.limit - file.usage.before) if file.is_loaded else 0
    return fitting(file.document.text(room), room, file.usage.unit)


def document_tokens(document: Document) -> int:
    """An estimate. A long text is judged by its start."""
    sample = document.text(_SAMPLE)
    return round(estimate_tokens(sample) * document.size / max(1, len(sample.encode("utf-8", "replace"))))


def file_tokens(file: ContextFile) -> int:
    """An estimate for what reaches the model of this file and its imports."""
    cut = cut_offset(file)
    if cut is not None and file.document:
        return estimate_tokens(file.document.text(cut))
    return sum(map(document_tokens, file.blocks))


def file_size(file: ContextFile) -> int:
    """In bytes, with its imports and before any cut."""
    return sum(document.size for document in file.blocks or ((file.document,) if file.document else ()))


def load_tokens(agent: Agent, load: Load) -> int:
    """An estimate for the context files and the listings together."""
    return sum(map(file_tokens, load.files)) + listed_tokens(agent, load)


def listed_tokens(agent: Agent, load: Load) -> int:
    """An estimate for the entries of the skills, subagents and rules that the model is told of."""
    return estimate_tokens(listing(agent, load) + load.subagents.listing + "".join(rule.entry for rule in load.scoped))


def tightest(load: Load, file: ContextFile) -> Usage | None:
    """The limit on this file, or on all files, that is closest to full."""
    return max(filter(None, (file.usage, load.total)), key=lambda usage: usage.share, default=None)


def summary(agent: Agent, load: Load) -> str:
    if agent.summary:
        return agent.summary(load)
    files = [file for file in load.files if file.blocks]
    parts = [wording.count(len(files), "file"), wording.size(sum(map(file_size, files)))] if files else ["no files"]
    if listed := sum(skill.is_listed and skill.reading is not None for skill in load.skills.skills):
        parts.append(wording.count(listed, "skill"))
    if listed := sum(each.is_listed for each, _ in load.subagents.defined):
        parts.append(wording.count(listed, "subagent"))
    if load.scoped:
        parts.append(wording.count(len(load.scoped), "listed rule"))
    return ", ".join(parts)
