"""Where in a load an agent comes upon one file, and what becomes of it there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.portion import Portion, portion_of
from agentreads.analysis.arrival.reasons import Fate, State
from agentreads.files.memo import cached
from agentreads.files.paths import is_inside
from agentreads.files.snapshot import Snapshot
from agentreads.loading.calls import CAN_RUN
from agentreads.model.activation import Scope
from agentreads.model.agent import Agent
from agentreads.model.document import Document, Step
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import Skill, SkillSet, SkillStatus


class Meeting(NamedTuple):
    """With neither a file nor a skill, it is a subagent."""

    path: str  # As the agent found it.
    fate: Fate
    arrives: bool  # Its text is in the prompt, or can be called for.
    waits: bool = False
    file: ContextFile | None = None  # Itself, or the context file that imports it.
    steps: tuple[Step, ...] = ()  # The imports that lead to it. The last may have failed.
    portion: Portion | None = None
    skill: Skill | None = None
    scope: Scope | None = None

    @property
    def origin(self) -> str:
        """The file that the agent looked for."""
        return self.file.path if self.file else self.path

    @property
    def rank(self) -> tuple[bool, ...]:
        """Of several, the highest tells how the file fares."""
        is_pasted = self.arrives and self.file is not None
        state = self.fate.state
        return is_pasted, self.arrives, self.waits, state is State.LOADED, self.fate.word != "repeated", not self.steps


def meeting_in(fs: Snapshot, agent: Agent, load: Load, real: str) -> Meeting | None:
    found = [each for file in load.files for each in _in_file(fs, agent, load, file, real)]
    for skill in _by_real_path(fs, load.skills).get(real, ()):
        waits = skill.status is SkillStatus.ON_DEMAND
        arrives = skill.status in CAN_RUN and not waits
        found.append(Meeting(skill.path or real, reasons.of_skill(load, skill), arrives, waits, skill=skill))
    for each, own in load.subagents.defined:
        if fs.identity(own.path) == real:
            found.append(Meeting(own.path, reasons.of_subagent(load.launch, each), each.is_listed))
    best = max(found, key=lambda meeting: meeting.rank, default=None)
    return best and best._replace(scope=_scope(agent, load, best))


def _scope(agent: Agent, load: Load, meeting: Meeting) -> Scope | None:
    """The globs of the user's own rules start where the agent does, which a record that launches share cannot say."""
    if meeting.file is None:
        return meeting.skill and meeting.skill.scope
    scope, own = meeting.file.activation.scope, agent.home_folder(load.launch.host)
    is_users = own and is_inside(meeting.file.path, own)
    return scope._replace(bases=(load.launch.cwd,)) if scope and is_users else scope


def is_sent(file: ContextFile, document: Document) -> bool:
    """Of the file's own document, or one that it imports. A size limit may still keep it back."""
    return file.is_loaded if file.sent is None else document in file.sent


def sent_documents(load: Load) -> Iterator[Document]:
    for file in load.files:
        if file.document:
            yield from (document for document, _ in file.document.tree() if is_sent(file, document))


@cached
def _by_real_path(fs: Snapshot, skills: SkillSet) -> dict[str, list[Skill]]:
    found: dict[str, list[Skill]] = {}
    for skill in skills.skills:
        if skill.reading and not skill.reading.is_inline:
            found.setdefault(fs.identity(skill.reading.path), []).append(skill)
    return found


def _in_file(fs: Snapshot, agent: Agent, load: Load, file: ContextFile, real: str) -> Iterator[Meeting]:
    top = file.document
    if top is None:
        if real in (file.real, fs.identity(file.path)):
            yield Meeting(file.path, reasons.of_file(load, file), False, file=file)
        return
    for document, steps in top.tree():
        if document.source.path == real:
            yield _of_document(load, file, portion_of(agent, file, top).below(steps), steps)
        for item in document.imports:
            if item.target and item.document is None and fs.identity(item.target) == real:
                failed = (*steps, Step(document, item))
                yield Meeting(item.target, reasons.of_import(agent, item), False, file=file, steps=failed)


def _of_document(load: Load, file: ContextFile, portion: Portion, steps: tuple[Step, ...]) -> Meeting:
    path, fate = portion.document.path if steps else file.path, reasons.of_file(load, file)
    if is_sent(file, portion.document):
        return Meeting(path, portion.fate if steps else fate, portion.room != 0, False, file, steps, portion)
    if file.is_loaded:  # Where each import is a block of its own, one may have a scope of its own.
        return Meeting(path, reasons.OWN_SCOPE, False, False, file, steps)
    return Meeting(path, fate, False, file.outcome is FileOutcome.ON_DEMAND, file, steps)
