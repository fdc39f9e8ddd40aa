"""A load's tokens, divided among the sections and listing entries that take them. The parts add up to the whole."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum

from agentreads.files.memo import cached
from agentreads.files.paths import name_of
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.prompt import cut_offset, document_tokens, listed_tokens
from agentreads.model.agent import Agent
from agentreads.model.document import Document, Inclusion, Marker, Piece, length_of
from agentreads.model.load import ContextFile, Load
from agentreads.model.skill import Skill
from agentreads.records import NamedTuple
from agentreads.syntax.headings import sections
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span
from agentreads.text.units import estimate_tokens
from agentreads.text.wording import count


class PartKind(Enum):
    SECTION = "section"  # From a heading to the next one, or the text before the first.
    IMPORT = "import"  # A section of an imported file.
    RULE = "rule"  # The entry of a rule that is listed, not pasted.
    SKILL = "skill"
    SUBAGENT = "subagent"


class Part(NamedTuple):
    kind: PartKind
    path: str  # Real. Empty for the built-in skills.
    title: str  # Users' text: a heading, or else a name.
    tokens: int  # Of all copies.
    offset: int = 0
    line: int = 0  # From 0.
    copies: int = 1
    spans: tuple[Span, ...] = ()  # What arrives of a section.

    @property
    def is_entry(self) -> bool:
        return self.kind not in (PartKind.SECTION, PartKind.IMPORT)

    @property
    def key(self) -> tuple[bool, str, int, str]:
        return self.is_entry, self.path, self.offset, self.title


def load_parts(fs: Snapshot, agent: Agent, load: Load) -> list[Part]:
    """In the order of the prompt. Their sum is `load_tokens`."""
    return merged([*(part for file in load.files for part in file_parts(fs, file)), *_entries(agent, load)])


def file_parts(fs: Snapshot, file: ContextFile) -> list[Part]:
    """Their sum is `file_tokens`."""
    cut = cut_offset(file)
    blocks = (file.document,) if cut is not None and file.document else file.blocks
    return [
        part if part.path == file.real else part._replace(kind=PartKind.IMPORT)
        for block in blocks
        for part in _block_parts(fs, block, cut)
    ]


def skill_part(agent: Agent, load: Load, skill: Skill) -> Part:
    return Part(PartKind.SKILL, _path_of(skill), skill.name, estimate_tokens(_entry(agent, load, skill)))


def merged(parts: Iterable[Part]) -> list[Part]:
    """Copies of one section become one part."""
    found: dict[object, Part] = {}
    for part in parts:
        if known := found.get(part.key):
            part = known._replace(tokens=known.tokens + part.tokens, copies=known.copies + part.copies)
        found[part.key] = part
    return [part for part in found.values() if part.tokens]


def largest_first(parts: Iterable[Part]) -> list[Part]:
    return sorted(parts, key=lambda part: -part.tokens)


def _path_of(skill: Skill) -> str:
    reading = skill.reading
    return "" if reading is None else reading.source.path if reading.source else reading.path


def _entry(agent: Agent, load: Load, skill: Skill) -> str:
    return agent.skills.entry(skill, load.launch.host) if agent.skills else ""


def _entries(agent: Agent, load: Load) -> list[Part]:
    listed = [skill for skill in load.skills.skills if skill.is_listed]
    skills = [Part(PartKind.SKILL, _path_of(each), each.name, _weight(_entry(agent, load, each))) for each in listed]
    parts = [part for part in skills if part.path]
    if built_in := [part.tokens for part in skills if not part.path]:
        parts.append(Part(PartKind.SKILL, "", count(len(built_in), "built-in skill"), sum(built_in)))
    for each, own in load.subagents.defined:
        path = own.source.path if own.source else own.path
        parts.append(Part(PartKind.SUBAGENT, path, each.name, _weight(each.entry)))
    parts += [Part(PartKind.RULE, rule.real, name_of(rule.path), _weight(rule.entry)) for rule in load.scoped]
    return _scaled(parts, listed_tokens(agent, load))


def _weight(text: str) -> int:
    """In quarters of a token, which need no rounding."""
    return len(text) + 3 * (len(text) - len(text.encode("ascii", "ignore")))


def _scaled(parts: Sequence[Part], total: int) -> list[Part]:
    """From weights to tokens, rounded so that they add up to the estimate for the whole text."""
    whole = sum(part.tokens for part in parts) or 1
    shares = [divmod(part.tokens * total, whole) for part in parts]
    spare = total - sum(tokens for tokens, _ in shares)
    rounded_up = set(sorted(range(len(parts)), key=lambda index: -shares[index][1])[:spare])
    return [part._replace(tokens=shares[index][0] + (index in rounded_up)) for index, part in enumerate(parts)]


@cached
def _block_parts(fs: Snapshot, block: Document, cut: int | None) -> list[Part]:
    parts = [
        part._replace(tokens=part.tokens * copies, copies=copies)
        for (document, room), copies in _pasted(block, block.length if cut is None else cut).items()
        for part in _own_parts(document, room)
    ]
    return _scaled(merged(parts), document_tokens(block) if cut is None else estimate_tokens(block.text(cut)))


_Pasted = tuple[Document, int]  # With how many code points of its resulting text arrive.


def _pasted(block: Document, room: int) -> dict[_Pasted, int]:
    """How often each document stands in the block. Imports that multiply are counted, not walked."""
    imports: dict[_Pasted, list[_Pasted]] = {}
    innermost_first = []

    def visit(each: _Pasted) -> None:
        imports[each] = [(piece.document, kept) for piece, kept in _kept(*each) if isinstance(piece, Inclusion)]
        for below in imports[each]:
            if below not in imports:
                visit(below)
        innermost_first.append(each)

    visit((block, room))
    copies = Counter([(block, room)])
    for each in reversed(innermost_first):
        for below in imports[each]:
            copies[below] += copies[each]
    return {each: copies[each] for each in imports}


def _kept(document: Document, room: int) -> Iterator[tuple[Piece, int]]:
    """Each piece before the cut, with how many of its code points arrive."""
    for piece in document.pieces:
        length = length_of(piece)
        if min(length, room) > 0:
            yield piece, min(length, room)
        room -= length


def _own_parts(document: Document, room: int) -> Iterator[Part]:
    """With weights for tokens, and without its imports. The agent's marks count for the section that holds them."""
    source = document.source
    starts, titles = _headings(source)
    spans: dict[int, list[Span]] = {}
    marks: dict[int, str] = {}
    for piece, length in _kept(document, room):
        if isinstance(piece, Marker):
            index = bisect_right(starts, piece.offset) - 1
            marks[index] = marks.get(index, "") + piece.text[:length]
        elif isinstance(piece, Span):
            start, end = piece.start, piece.start + length
            while start < end:
                index = bisect_right(starts, start) - 1
                stop = min(end, starts[index + 1]) if index + 1 < len(starts) else end
                spans.setdefault(index, []).append(Span(start, stop))
                start = stop
    texts = {index: "".join(span.of(source.text) for span in own) for index, own in spans.items()}
    if 0 in texts and 1 in texts and not texts[0].strip("\ufeff \t\r\n"):
        texts[1] += texts.pop(0)
    for index in sorted({*texts, *marks}):
        tokens = _weight(texts.get(index, "") + marks.get(index, ""))
        line, own = source.lines.line_of(starts[index]), tuple(spans.get(index, ()))
        yield Part(PartKind.SECTION, source.path, titles[index], tokens, starts[index], line, 1, own)


def _headings(source: Source) -> tuple[list[int], list[str]]:
    """The first stands for the text before any heading, and has the file's name."""
    name = name_of(source.path)
    found = source.parsed(sections) if is_prose(source.path) else []  # In code, `#` starts a comment.
    return [0, *(each.heading.start for each in found)], [name, *(each.title or name for each in found)]
