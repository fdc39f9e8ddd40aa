"""How alike two texts for different agents are, once each agent's own names are set aside."""

from __future__ import annotations

import re
from functools import lru_cache

from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.records import Enum, NamedTuple
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import Span

_PHRASE = 3  # Words in a row.
_MAX_COMPARED = 1 << 18
_DESCRIPTION = "description"  # The other fields are for one agent or another.
_AGENT = r"(?:claude|codex|gemini|copilot|cursor|opencode|radian|agents?)"
_PLAIN_NAMES = ("agents", "claude", "codex", "AGENTS", "CLAUDE", "Claude Code", "Claude", "Codex")
_OWN_NAMES = (
    r"(?:github/)?copilot-instructions\.md|cursorrules|github(?=/skills)|"
    rf"\b(?:(?:openai|github|google|ai|coding) ){{0,3}}{_AGENT}\b"
    r"(?:\.md|\.ai/code| code\b| cli\b)?(?: ?\([\w.:/-]+\.[\w/-]+\))?"
)


class Likeness(Enum):
    MIRROR = "the same words"
    NEAR_COPY = "most of the same words"
    APART = "texts of their own"


class Line(NamedTuple):
    span: Span
    words: tuple[str, ...]


@cached
def likeness(fs: Snapshot, one: Source, other: Source) -> Likeness:
    if one.data == other.data or _is_plain_mirror(one.text, other.text):
        return Likeness.MIRROR
    if max(one.size, other.size) > _MAX_COMPARED or one.is_utf16 or other.is_utf16:
        return Likeness.APART
    ours, theirs = ([word for line in each.parsed(compared_lines) for word in line.words] for each in (one, other))
    if ours == theirs:
        return Likeness.MIRROR
    first, second = _phrases(ours), _phrases(theirs)
    shared = len(first & second)
    return Likeness.NEAR_COPY if shared > _PHRASE and 2 * shared >= max(len(first), len(second)) else Likeness.APART


def _is_plain_mirror(one: str, other: str) -> bool:
    """A quick answer for the copies that a tool makes, of which there may be thousands."""
    for name in _PLAIN_NAMES:
        one, other = one.replace(name, "agent"), other.replace(name, "agent")
    if one == other:
        return True
    ours, theirs = one.splitlines(), other.splitlines()
    return len(ours) == len(theirs) and all(a == b or _words(a) == _words(b) for a, b in zip(ours, theirs, strict=True))


def are_written_apart(one: Source, other: Source) -> bool:
    """Two skills that share some text, though each has a description and a body of its own."""
    lines = [each.parsed(compared_lines) for each in (one, other)]
    if not all(each.parsed(Frontmatter).field(_DESCRIPTION) for each in (one, other)) or not all(lines):
        return False
    (ours, *body), (theirs, *other_body) = ([line.words for line in own] for own in lines)
    return body != other_body and 2 * len({*ours} & {*theirs}) < len({*ours, *theirs})


def _phrases(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(*(words[skip:] for skip in range(_PHRASE)), strict=False))


def compared_lines(text: str) -> list[Line]:
    """Less comments, markup, and the frontmatter that only some agents read."""
    frontmatter = Frontmatter(text)
    field = frontmatter.field(_DESCRIPTION)
    lines = [Line(field.key_span, _words(frontmatter.meant(field)))] if field else []
    blanked = re.sub(r"(?s)<!--.{0,2000}?-->", lambda comment: re.sub(".", " ", comment[0]), text)
    for line in re.compile(r"[^\r\n\ufeff]+").finditer(blanked, frontmatter.body_start):
        lines.append(Line(Span(*line.span()), _words(line[0])))
    return [line for line in lines if line.words]


@lru_cache(maxsize=1024)  # A mirror's lines have just been seen.
def _words(line: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+|[<>=!]=", re.sub(_OWN_NAMES, "agent", line.lower())))
