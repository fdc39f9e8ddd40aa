"""Carrying text into another file, so that each import and link, in it and to it, leads where it led."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.references.file_references import Form, apart, file_references, redirected
from agentreads.features.refactors.anchors import Address, Anchor, addresses, anchors, retargeted
from agentreads.features.refactors.references import Definition, definitions, relabelled, removals, split
from agentreads.files.paths import parent
from agentreads.files.source import Source
from agentreads.syntax.headings import Section
from agentreads.syntax.mentions import outline_of
from agentreads.text.spans import Edit, Span, apply_edits, line_ending


def moved_out(
    view: FileView, others: Sequence[Source], section: Section, new: str, stub: str, *, keeps_heading: bool = False
) -> tuple[str, tuple[Edit, ...]]:
    """The section as the file `new` needs it, and the edits that leave `stub` in its place.

    `others` are the files that may link to it.
    """
    source, span, end = view.source, section.span, line_ending(view.source.text)
    held = anchors(source)
    staying = [a for a in held if not span.holds(a.offset) or (keeps_heading and section.heading.holds(a.offset))]
    before, left = addresses(source.path, held), addresses(source.path, staying)
    gone = addresses(new, (anchor for anchor in held if span.holds(anchor.offset)))
    from_outside = _moved(before, gone | left)
    inner = _first_of(retargeted(view, source, new, _moved(before, left | gone)), _rebased(view, source, new))
    outer = list(retargeted(view, source, source.path, from_outside))

    taken, kept, unused = split(source, span)
    removed = list(removals(source, unused))
    parts = [_edited(source, span, _first_of(removed, inner)), _listed(source, taken, inner)]
    redefined = {each.label for each in source.parsed(definitions) if span.holds(each.span.start)}
    if any(each.label in redefined for each in taken):  # The first definition of a label is the one that counts.
        parts.reverse()
    heading = _edited(source, section.heading, outer) if keeps_heading else ""
    remainder = (end * 2).join(filter(None, (heading, stub, _listed(source, kept, outer))))
    if kept and source.text[span.end :].strip() and not source.text.startswith(end * 2, span.end):
        remainder += end
    edits = _first_of([Edit(source.path, span, remainder)], _first_of(removed, outer))
    return (end * 2).join(filter(None, parts)) + end, (*edits, *_followers(view, others, from_outside))


def moved_in(view: FileView, others: Sequence[Source], guest: Source, offset: int) -> tuple[str, list[Edit]]:
    """The body of `guest` as it must be at `offset` in the viewed file, and the edits that its headings call for."""
    host, own, new = view.source, anchors(view.source), anchors(guest)
    joined = [*(a for a in own if a.offset < offset), *new, *(a for a in own if a.offset >= offset)]
    after = addresses(host.path, joined)
    renumbered = _moved(addresses(host.path, own), after)
    following = retargeted(view, guest, host.path, renumbered | _moved(addresses(guest.path, new), after))
    edits = _first_of([*following, *relabelled(guest, host)], _rebased(view, guest, host.path))
    text = _edited(guest, Span(guest.parsed(outline_of).start, len(guest.text)), edits)
    return text, [*retargeted(view, host, host.path, renumbered), *_followers(view, others, renumbered)]


def _moved(before: dict[Anchor, Address], after: dict[Anchor, Address]) -> dict[Address, Address]:
    return {address: after[anchor] for anchor, address in reversed(before.items())}


def _followers(view: FileView, others: Sequence[Source], moved: dict[Address, Address]) -> Iterator[Edit]:
    for other in others if any(old != new for old, new in moved.items()) else ():
        yield from retargeted(view, other, other.path, moved)


def _rebased(view: FileView, source: Source, new: str) -> list[Edit]:
    home = view.project.site.host.home
    found = (each for each in file_references(view.fs, source, home) if each.form is not Form.CODE)
    return apart([edit for each in found for edit in redirected(source, each, parent(new), each.target, home)])


def _first_of(preferred: Iterable[Edit], others: Iterable[Edit]) -> list[Edit]:
    """All of one file. Where two overlap, the preferred one stays."""
    kept = list(preferred)
    return kept + [e for e in others if not any(k.span.start < e.span.end and e.span.start < k.span.end for k in kept)]


def _edited(source: Source, span: Span, edits: Iterable[Edit]) -> str:
    inside = (edit for edit in edits if span.start <= edit.span.start and edit.span.end <= span.end)
    shifted = (e._replace(span=Span(e.span.start - span.start, e.span.end - span.start)) for e in inside)
    return apply_edits(span.of(source.text), shifted)


def _listed(source: Source, listed: list[Definition], edits: list[Edit]) -> str:
    """Links first: straight after a footnote, one would be a part of it."""
    end = line_ending(source.text)
    links = end.join(_edited(source, each.span, edits) for each in listed if each.label[0] != "^")
    footnotes = (_edited(source, each.span, edits) for each in listed if each.label[0] == "^")
    return (end * 2).join(filter(None, (links, *footnotes)))
