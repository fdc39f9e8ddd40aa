"""The sections whose move into a skill does most for a file that an agent cuts."""

from __future__ import annotations

from agentreads.analysis.per_file.readers import FileView
from agentreads.files.source import Source
from agentreads.syntax.headings import Section, sections
from agentreads.syntax.prose import is_prose

_MAX_OFFERS = 3
_MIN_SIZE = 1024  # A link and a description take the section's place, so less is no gain.


def largest_sections(view: FileView) -> list[tuple[Source, Section]]:
    """Of the file and of what it imports, largest first. None of them holds another."""
    cut = (use.document for use in view.uses if use.document and use.file.usage and use.file.usage.is_over)
    sources = {below.source.path: below.source for document in cut for below, _ in document.tree()}
    found = [(source, each) for source in sources.values() if is_prose(source.path) for each in _topics(source)]
    found.sort(key=lambda pair: -_size(*pair))
    return [pair for pair in found[:_MAX_OFFERS] if is_worth_moving(*pair)]


def is_worth_moving(source: Source, section: Section) -> bool:
    return _size(source, section) >= _MIN_SIZE


def _topics(source: Source) -> list[Section]:
    """The outermost sections. One that has all the others under it is the document's title, and no topic."""
    below = source.parsed(sections)
    while len(below) > 1 and below[0].span.holds(below[-1].span.start):
        below = below[1:]
    outermost: list[Section] = []
    for section in below:
        if not outermost or not outermost[-1].span.holds(section.span.start):
            outermost.append(section)
    return outermost


def _size(source: Source, section: Section) -> int:
    return len(section.span.of(source.text).encode("utf-8", "replace"))
