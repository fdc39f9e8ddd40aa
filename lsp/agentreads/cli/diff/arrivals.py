"""How much of each file, import and skill reaches the model at one launch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agentreads.features.views import reasons
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import cut_offset
from agentreads.model.agent import Agent
from agentreads.model.document import Document, ImportOutcome, Inclusion, Marker
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import SkillSet
from agentreads.text.units import Unit, estimate_tokens, measure

_OVER_A_LIMIT = (FileOutcome.DROPPED, FileOutcome.TOO_LARGE)


class Subject(NamedTuple):
    path: str  # Real. Empty for a built-in skill.
    skill: str | None = None  # Its name. A SKILL.md may be both listed and imported.


class Arrival(NamedTuple):
    """The amounts are of a file's own text, without its imports, over all the copies that the agent pastes."""

    kind: str  # "file", "import" or "skill".
    arrives: bool = False
    tokens: int = 0
    cut: int = 0  # The bytes that a size limit keeps back.
    cut_line: int | None = None
    text_hash: int = 0
    reason: str = ""  # Why it does not arrive, or not as usual.


Arrivals = dict[Subject, Arrival]


class _Amount(NamedTuple):
    tokens: int = 0
    size: int = 0


def file_arrivals(fs: Snapshot, agent: Agent, load: Load) -> Arrivals:
    found: Arrivals = {}
    for file in load.files:
        _, word, reason = reasons.of_file(load, file)
        for subject, arrival in _of_file(fs, agent, file).items():
            if not file.is_loaded and not arrival.reason:
                arrival = arrival._replace(reason=reason or word)
            found[subject] = _together(found[subject], arrival) if subject in found else arrival
    return found


def _together(one: Arrival, other: Arrival) -> Arrival:
    leading = other if other.arrives and not one.arrives else one
    return leading._replace(tokens=one.tokens + other.tokens, cut=one.cut + other.cut)


@cached
def _of_file(fs: Snapshot, agent: Agent, file: ContextFile) -> Arrivals:
    own = Subject(file.real or file.path)
    found = {own: Arrival("file")}
    if file.document is None:
        return found
    documents = [document for document, _ in file.document.tree()]
    for document in documents:
        for item in document.imports:
            if item.target and item.document is None:
                _, word, reason = reasons.of_import(agent, item)
                reason = "it does not exist" if item.outcome is ImportOutcome.MISSING else reason or word
                found.setdefault(Subject(fs.identity(item.target)), Arrival("import", reason=reason))
    blocks = file.blocks
    if file.outcome is FileOutcome.ON_DEMAND or file.outcome in _OVER_A_LIMIT:
        blocks = (file.document,) if agent.importing and agent.importing.pastes else tuple(documents)
    room = 0 if file.outcome in _OVER_A_LIMIT else cut_offset(file)
    stops = {d.source.path: d.source.lines.line_of(at) + 1 for d, at in file.document.locate(room)} if room else {}
    texts = {document.source.path: document.source.text for document in documents}
    for block in blocks:
        whole = _whole(fs, block)
        kept = whole if room is None else _summed(_amounts(fs, block, room))
        for path, amount in whole.items():
            tokens, size = kept.get(path, _Amount())
            cut = amount.size - size
            arrives = path in kept
            reason = reasons.PAST_THE_CUT.reason if file.is_loaded and not arrives else ""
            kind = "file" if path == own.path else "import"
            line = stops.get(path) if cut else None
            found[Subject(path)] = Arrival(kind, arrives, tokens, cut, line, hash(texts.get(path)), reason)
    return found


@cached
def _whole(fs: Snapshot, document: Document) -> dict[str, _Amount]:
    return _summed(_amounts(fs, document, document.length))


def _amounts(fs: Snapshot, document: Document, room: int) -> Iterator[tuple[str, _Amount]]:
    """What the first `room` code points of the resulting text hold of each file."""
    own = []
    is_reached = room > 0 or not document.length
    for piece in document.pieces:
        if room <= 0:
            break
        if isinstance(piece, Inclusion):
            below = piece.document
            yield from _whole(fs, below).items() if below.length <= room else _amounts(fs, below, room)
            room -= below.length
        else:
            text = piece.text if isinstance(piece, Marker) else piece.of(document.source.text)
            own.append(text[:room])
            room -= len(text)
    if is_reached:
        text = "".join(own)
        yield document.source.path, _Amount(estimate_tokens(text), measure(text, Unit.BYTES))


def _summed(amounts: Iterator[tuple[str, _Amount]]) -> dict[str, _Amount]:
    sums: dict[str, _Amount] = {}
    for path, (tokens, size) in amounts:
        earlier = sums.get(path, _Amount())
        sums[path] = _Amount(earlier.tokens + tokens, earlier.size + size)
    return sums


@cached
def skill_arrivals(fs: Snapshot, agent: Agent, skills: SkillSet, launch: Launch) -> Arrivals:
    """A skill's entry in the listing. Its body is not read until it runs. Reasons name paths from the launch."""
    found: Arrivals = {}
    load = Load(launch, (), skills)
    for skill in skills.skills:
        entry = agent.skills.entry(skill, launch.host) if agent.skills and skill.is_listed else ""
        reason = reasons.of_skill(load, skill).reason.removeprefix("but ")
        arrival = Arrival("skill", skill.is_listed, estimate_tokens(entry), text_hash=hash(entry), reason=reason)
        subject = Subject(fs.identity(skill.path) if skill.path else "", skill.name)
        found[subject] = _together(found[subject], arrival) if subject in found else arrival
    return found
