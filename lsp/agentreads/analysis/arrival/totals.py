"""How much of each file, import and skill reaches the model at one launch."""

from __future__ import annotations

from agentreads.analysis.arrival import reasons
from agentreads.analysis.arrival.portion import OVER_A_LIMIT, Portion, portion_of
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import ALWAYS, Activation
from agentreads.model.agent import Agent
from agentreads.model.document import ImportOutcome, Inclusion, Marker
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import SkillSet
from agentreads.records import NamedTuple
from agentreads.text.units import Unit, estimate_tokens, measure


class Subject(NamedTuple):
    path: str  # Real. Empty for a built-in skill.
    skill: str | None = None  # Its name, or a subagent's. A SKILL.md may be both listed and imported.


class Arrival(NamedTuple):
    """The amounts are of a file's own text, without its imports, over all the copies that the agent pastes."""

    kind: str  # "file", "import", "skill" or "subagent".
    arrives: bool = False
    tokens: int = 0
    cut: int = 0  # The bytes that a size limit keeps back.
    cut_line: int | None = None
    text_hash: int = 0
    reason: str = ""  # Why it does not arrive, or not as usual.
    text: str = ""  # The author's words that arrive, in the fullest copy.
    copies: int = 0
    is_scoped: bool = False  # It waits for its activation.
    activation: Activation = ALWAYS
    entry: str = ""  # What the model is told of a rule that waits. It is among the tokens.


Arrivals = dict[Subject, Arrival]


class _Amount(NamedTuple):
    tokens: int = 0
    size: int = 0
    text: str = ""
    copies: int = 0


def file_arrivals(fs: Snapshot, agent: Agent, load: Load) -> Arrivals:
    found: Arrivals = {}
    for file in load.files:
        if file.is_loaded:
            own = _of_file(fs, agent, file)
        else:
            _, word, reason = reasons.of_file(load, file)
            own = _of_unloaded_file(fs, agent, file, reason or word)
        for subject, arrival in own.items():
            found[subject] = _together(found[subject], arrival) if subject in found else arrival
    for rule in load.scoped:
        body = found.get(Subject(rule.real), Arrival("file"))
        found[Subject(rule.real)] = body._replace(tokens=body.tokens + estimate_tokens(rule.entry), entry=rule.entry)
    return found


def _together(one: Arrival, other: Arrival) -> Arrival:
    leading = other if other.arrives and not one.arrives else one
    return leading._replace(
        tokens=one.tokens + other.tokens,
        cut=one.cut + other.cut,
        text=max(one.text, other.text, key=len),
        copies=one.copies + other.copies,
    )


@cached
def _of_unloaded_file(fs: Snapshot, agent: Agent, file: ContextFile, reason: str) -> Arrivals:
    found = _of_file(fs, agent, file).items()
    return {subject: arrival if arrival.reason else arrival._replace(reason=reason) for subject, arrival in found}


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
    portion = portion_of(agent, file, file.document)
    is_scoped, room = file.outcome is FileOutcome.ON_DEMAND, portion.room
    stops = {d.source.path: d.source.lines.line_of(at) + 1 for d, at in file.document.locate(room)} if room else {}
    texts = {document.source.path: document.source.text for document in documents}
    for block in portion.blocks if is_scoped or file.outcome in OVER_A_LIMIT else file.blocks:
        kept = _amounts(fs, Portion(agent, block, room))
        for path, whole in _amounts(fs, Portion(agent, block)).items():
            tokens, size, text, copies = kept.get(path, _Amount())
            cut = whole.size - size
            arrives = path in kept
            reason = reasons.PAST_THE_CUT.reason if file.is_loaded and not arrives else ""
            kind = "file" if path == own.path else "import"
            line = stops.get(path) if cut else None
            text_hash = hash(texts.get(path))
            found[Subject(path)] = Arrival(kind, arrives, tokens, cut, line, text_hash, reason, text, copies, is_scoped)
    found[own] = found[own]._replace(activation=file.activation)
    return found


@cached
def _amounts(fs: Snapshot, portion: Portion) -> dict[str, _Amount]:
    """What the portion holds of each file."""
    document = portion.document
    room = document.length if portion.room is None else portion.room
    if document.length and not room:
        return {}
    below = portion.imports()
    sums: dict[str, _Amount] = {}
    sent, written = [], []
    for piece in document.pieces:
        if room <= 0:
            break
        if isinstance(piece, Inclusion):
            for path, amount in _amounts(fs, below[piece.offset]).items():
                sums[path] = _plus(sums.get(path, _Amount()), amount)
            room -= piece.document.length
        else:
            text = piece.text if isinstance(piece, Marker) else piece.of(document.source.text)
            sent.append(text[:room])
            written.append(" " if isinstance(piece, Marker) else sent[-1])
            room -= len(text)
    text, path = "".join(sent), document.source.path
    own = _Amount(estimate_tokens(text), measure(text, Unit.BYTES), "".join(written), 1)
    return sums | {path: _plus(sums.get(path, _Amount()), own)}


def _plus(one: _Amount, other: _Amount) -> _Amount:
    fullest = max(one.text, other.text, key=len)
    return _Amount(one.tokens + other.tokens, one.size + other.size, fullest, one.copies + other.copies)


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
