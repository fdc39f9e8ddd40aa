"""A load as a tree: files in order, imports below them, what was left out and why, skills and subagents."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.causes import cause_of_file, globs_of, skills_brought
from agentreads.analysis.arrival.portion import Portion, portion_of
from agentreads.analysis.arrival.reasons import LOADED, Fate, State, name_from
from agentreads.authoring.import_intent import Intent, Meaning, intent_at
from agentreads.features.views.misplaced import Misplaced
from agentreads.features.views.places import Location, target_at
from agentreads.features.views.status import pressing
from agentreads.features.views.waiting import file_fate, never_matched
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import file_size, file_tokens, listing, load_tokens
from agentreads.model.agent import Agent
from agentreads.model.document import Document, Import, ImportOutcome
from agentreads.model.file_pattern import Role
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import Skill, SkillStatus
from agentreads.model.usage import Usage
from agentreads.text import wording
from agentreads.text.units import Unit, estimate_tokens, measure

MAX_IMPORTS = 200  # Shown below one file.
_MAX_TOKENS = 5000  # Looked at in one file.


class NodeKind(Enum):
    AGENT = "agent"
    FILE = "file"
    IMPORT = "import"
    SKILLS = "skills"
    SKILL = "skill"
    SUBAGENTS = "subagents"
    SUBAGENT = "subagent"
    NOTE = "note"


class Node(NamedTuple):
    """Users' text in it is already printable."""

    kind: NodeKind
    label: str
    fate: Fate = LOADED
    size: int | None = None  # In bytes, with imports and before any cut.
    tokens: int | None = None  # An estimate for what arrives.
    usage: Usage | None = None
    remark: str = ""
    path: str = ""  # The file that it stands for, as the agent found it.
    target: Location | None = None
    children: tuple[Node, ...] = ()
    cause: str = ""  # What brought it, in a tree that follows a file.

    @property
    def amounts(self) -> str:
        parts = [] if self.size is None else [wording.size(self.size)]
        return ", ".join([*parts, f"~{wording.count(self.tokens, 'token')}"] if self.tokens else parts)

    @property
    def explanation(self) -> str:
        """Empty where all went as expected."""
        state, word, reason = self.fate
        if state is State.LOADED:
            return self.remark
        return word + ("" if not reason else f", {reason}" if reason.startswith("but ") else f": {reason}")


def tree(
    fs: Snapshot, root: str, agent: Agent, load: Load, misplaced: Sequence[Misplaced] = (), started: Load | None = None
) -> Node:
    """`started` is the same session before its touch. With it, each part says what brought it."""

    def strays(role: Role, kind: NodeKind) -> list[Node]:
        own = (each for each in misplaced if each.role is role)
        return [
            Node(kind, name_from(load.launch, path), fate, path=path, target=Location(fs.identity(path)))
            for path, _, fate, _ in own
        ]

    branches = _Branches(fs, root, agent, load)
    arrived = {file.path for file in load.files if file.is_loaded}
    shown = [file for file in load.files if file.outcome is not FileOutcome.ON_DEMAND or file.path not in arrived]
    children = [branches.followed(file) if started else branches.file(file) for file in shown]
    if started:
        children.sort(key=lambda node: not node.cause)  # Dozens of rules that wait must not bury those that came.
    children += strays(Role.CONTEXT, NodeKind.FILE)
    if not children:
        children.append(Node(NodeKind.NOTE, "No instruction files"))
    skills, subagents = strays(Role.SKILL, NodeKind.SKILL), strays(Role.SUBAGENT, NodeKind.SUBAGENT)
    if load.skills.skills or skills:
        children.append(_skills(fs, root, agent, load, skills, skills_brought(fs, started, load) if started else {}))
    if load.subagents.defined or subagents:
        children.append(_subagents(load, subagents))
    return Node(
        NodeKind.AGENT, agent.title, tokens=load_tokens(agent, load), usage=load.total, children=tuple(children)
    )


class _Branches:
    def __init__(self, fs: Snapshot, root: str, agent: Agent, load: Load) -> None:
        self.fs = fs
        self.root = root
        self.agent = agent
        self.load = load
        self.unfolded: set[Document] = set()  # Each shows its imports once, or those that multiply would never end.

    def file(self, file: ContextFile) -> Node:
        node = Node(
            NodeKind.FILE,
            name_from(self.load.launch, file.path),
            file_fate(self.fs, self.root, self.load, file),
            size=file_size(file) if file.document else None,
            remark="after a touch" if file.is_on_touch else "",
            path=file.path,
            target=Location(file.real),
        )
        if not (file.document and file.blocks):
            return node
        portion = portion_of(self.agent, file, file.document)
        return node._replace(
            tokens=file_tokens(file),
            usage=pressing(file.usage),
            target=node.target if portion.room is None else first_lost(file.document, portion.room),
            children=self._imports(portion),
        )

    def followed(self, file: ContextFile) -> Node:
        node, scope = self.file(file), file.activation.scope
        if file.is_loaded:
            return node._replace(remark="", cause=cause_of_file(self.fs, self.load.launch, file))
        if scope and file.outcome is FileOutcome.ON_DEMAND and not never_matched(self.fs, self.root, scope):
            return node._replace(fate=node.fate._replace(reason=f"it waits for {globs_of(scope)}"))
        return node

    def _imports(self, portion: Portion) -> tuple[Node, ...]:
        document = portion.document
        if not document.imports or document in self.unfolded:
            return ()
        self.unfolded.add(document)
        items = [item for item in document.imports[:_MAX_TOKENS] if self._is_meant(document, item)]
        below = portion.imports()
        nodes = [self._import(document, item, below.get(item.token.span.start)) for item in items[:MAX_IMPORTS]]
        if more := len(items[MAX_IMPORTS:]) + len(document.imports[_MAX_TOKENS:]):
            nodes.append(Node(NodeKind.NOTE, f"and {wording.count(more, 'more import')}"))
        return tuple(nodes)

    def _is_meant(self, importer: Document, item: Import) -> bool:
        """Most `@word`s that lead nowhere are mentions or package names, and change nothing."""
        return bool(item.document or item.is_rewritten) or self._intent(importer, item).meaning is not Meaning.PROSE

    def _intent(self, importer: Document, item: Import) -> Intent:
        return intent_at(self.fs, importer.source, item.token.span.start, importer.base, self.root)

    def _fate(self, importer: Document, item: Import) -> Fate:
        fate = reasons.of_import(self.agent, item)
        if item.outcome is ImportOutcome.MISSING and (intent := self._intent(importer, item)).meaning is Meaning.FILE:
            tail = item.token.path.removeprefix(intent.path)
            if tail and tail != item.token.path:
                return fate._replace(reason=f'the final "{wording.excerpt(tail)}" is part of the path')
        return fate

    def _import(self, importer: Document, item: Import, portion: Portion | None) -> Node:
        label = "@" + wording.excerpt(item.token.path)
        if portion is None:
            target = target_at(importer.source, item.token.span.start)
            return Node(NodeKind.IMPORT, label, self._fate(importer, item), target=target)
        _, document, room = portion
        target = first_lost(document, room) if room else Location(document.source.path)
        node = Node(NodeKind.IMPORT, label, portion.fate, portion.size, path=document.path, target=target)
        return node if room == 0 else node._replace(tokens=portion.tokens, children=self._imports(portion))


def first_lost(document: Document, cut: int) -> Location:
    innermost, offset = document.locate(cut)[-1]
    return target_at(innermost.source, offset)


def _skills(fs: Snapshot, root: str, agent: Agent, load: Load, strays: list[Node], causes: dict[str, str]) -> Node:
    beaten: dict[str | None, list[Skill]] = {}
    for skill in load.skills.skills:
        if skill.winner:
            beaten.setdefault(skill.winner.path, []).append(skill)
    nodes = [_skill(fs, root, load, skill, beaten.get(skill.path, [])) for skill in load.skills.skills if skill.reading]
    nodes = [node._replace(cause=causes.get(node.path, "")) for node in nodes] + strays
    listed = sum(skill.is_listed for skill in load.skills.skills)
    for status, remark in ((SkillStatus.LISTED, ""), (SkillStatus.OVER_BUDGET, "not listed: the listing is full")):
        if built_in := sum(skill.reading is None and skill.status is status for skill in load.skills.skills):
            nodes.append(Node(NodeKind.NOTE, f"{built_in} built in", remark=remark))
    text = listing(agent, load)
    remark = f"{listed:,} listed" + (f", within {load.skills.budget}" if load.skills.budget else "")
    size = measure(text, Unit.BYTES)
    return Node(NodeKind.SKILLS, "Skills", LOADED, size, estimate_tokens(text), remark=remark, children=tuple(nodes))


def _skill(fs: Snapshot, root: str, load: Load, skill: Skill, beaten: list[Skill]) -> Node:
    path = skill.path or ""
    awaited = skill.scope if skill.status is SkillStatus.ON_DEMAND else None
    losers = [reasons.skill_place(load.launch, loser) for loser in beaten]
    return Node(
        NodeKind.SKILL,
        wording.excerpt(skill.name),
        never_matched(fs, root, awaited) or reasons.of_skill(load, skill),
        remark=f"shadows {wording.listed(losers)}" if losers else reasons.skill_place(load.launch, skill),
        path=path,
        target=Location(skill.reading.source.path if skill.reading and skill.reading.source else path),
    )


def _subagents(load: Load, strays: list[Node]) -> Node:
    nodes = [
        Node(
            NodeKind.SUBAGENT,
            wording.excerpt(each.name),
            reasons.of_subagent(load.launch, each),
            remark=name_from(load.launch, own.path),
            path=own.path,
            target=Location(own.source.path if own.source else own.path),
        )
        for each, own in load.subagents.defined
    ]
    nodes += strays
    text, listed = load.subagents.listing, sum(each.is_listed for each, _ in load.subagents.defined)
    size, remark = measure(text, Unit.BYTES), f"{listed:,} listed, besides those built in"
    return Node(
        NodeKind.SUBAGENTS, "Subagents", LOADED, size, estimate_tokens(text), remark=remark, children=tuple(nodes)
    )
