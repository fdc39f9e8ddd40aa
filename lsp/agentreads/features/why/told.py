"""All that an agent has been told once it has opened a file, in order, and what it has not."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.causes import AT_THE_START, cause_of_file, globs_of, skills_brought
from agentreads.analysis.arrival.portion import portion_of
from agentreads.features.why.meetings import is_sent, sent_documents
from agentreads.features.why.question import Question
from agentreads.features.why.remedies import place
from agentreads.files.paths import is_inside
from agentreads.loading.parts import skill_part
from agentreads.loading.prompt import file_tokens, listed_tokens, load_tokens
from agentreads.model.agent import Agent
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.text.wording import count, listed


class Part(NamedTuple):
    label: str
    cause: str
    tokens: int = 0  # With its imports.
    depth: int = 0  # Of an import.
    brought: str = ""  # Its path, if it came with the file that was opened.


class Told(NamedTuple):
    parts: tuple[Part, ...]
    left_out: tuple[Part, ...]  # The cause is why.
    tokens_at_start: int
    tokens: int

    @property
    def brings(self) -> list[str]:
        return list(dict.fromkeys(part.brought for part in self.parts if part.brought))


def told(question: Question, agent: Agent, started: Load) -> Told:
    load = question.session(agent, question.touch)
    early = [part for file in load.files if not file.is_on_touch for part in _parts(question, agent, load, file)]
    late = [part for file in load.files if file.is_on_touch for part in _parts(question, agent, load, file)]
    causes = skills_brought(question.fs, started, load)
    for skill in load.skills.skills:
        if skill.path in causes and skill.is_listed:
            path, tokens = skill.path, skill_part(agent, load, skill).tokens
            late.append(Part(question.short(path), f"listed, {causes[path]}", tokens, brought=path))
    parts = (*early, *_listings(agent, started), *late)
    left_out = tuple(dict.fromkeys(_left_out(question, agent, load)))
    return Told(parts, left_out, load_tokens(agent, started), load_tokens(agent, load))


def _parts(question: Question, agent: Agent, load: Load, file: ContextFile) -> Iterator[Part]:
    if not (file.document and file.blocks):
        return
    whole = portion_of(agent, file, file.document)
    for document, steps in file.document.tree():
        portion = whole.below(steps)
        if not is_sent(file, document) or portion.room == 0:
            continue
        if steps:
            importer, item = steps[-1]
            cause = f"imported at {place(question, importer.source.path, item.token.span.start)}"
            tokens = portion.tokens
        else:
            cause, tokens = cause_of_file(question.fs, load.launch, file), file_tokens(file)
        cause += "" if portion.room is None else ", and cut"
        path = document.path
        yield Part(question.short(path), cause, tokens, len(steps), path if file.is_on_touch else "")


def _listings(agent: Agent, load: Load) -> Iterator[Part]:
    amounts = {
        "skill": sum(skill.is_listed for skill in load.skills.skills),
        "subagent": sum(each.is_listed for each, _ in load.subagents.defined),
        "rule": len(load.scoped),
    }
    if kinds := [count(amount, noun) for noun, amount in amounts.items() if amount]:
        yield Part(listed(kinds), f"listed {AT_THE_START}", listed_tokens(agent, load))


def _left_out(question: Question, agent: Agent, load: Load) -> Iterator[Part]:
    """What went wrong comes before the rules that merely wait."""
    arrived = {document.source.path for document in sent_documents(load)}
    absent = [file for file in load.files if file.real not in arrived]
    for file in absent:
        if file.outcome is not FileOutcome.ON_DEMAND:
            _, word, reason = reasons.of_file(load, file)
            yield Part(question.short(file.path), f"{word}: {reason}" if reason else word)
    folder = question.fs.entry(question.touch.folder)
    if folder.is_folder and folder.real != load.launch.cwd and is_inside(folder.real, load.launch.cwd):
        met = arrived | {file.real for file in absent}
        for file in agent.load(question.fs, question.launch._replace(cwd=folder.real)).loaded:
            if file.real not in met and file.real != question.real:
                yield Part(question.short(file.path), "read only if the agent is started there")
    for file in absent:
        if file.outcome is FileOutcome.ON_DEMAND and file.real != question.real:
            scope = file.activation.scope
            why = f"waits for {globs_of(scope)}" if scope else reasons.of_file(load, file).reason
            yield Part(question.short(file.path), why)
