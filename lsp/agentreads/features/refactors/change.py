"""What a refactor is, and what they all do to the text that they move."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import count
from typing import NamedTuple

from agentreads.analysis.pointers import Form, apart, pointers, redirected
from agentreads.analysis.readers import FileView
from agentreads.files.paths import name_of, parent
from agentreads.files.source import Source
from agentreads.rules.skills.edits import portable
from agentreads.text.spans import Edit, Span, apply_edits

_MAX_SLUG = 40


class Change(NamedTuple):
    title: str
    edits: tuple[Edit, ...]  # All in the file that the cursor is in.
    created: Mapping[str, str]  # The text of each new file.
    dropped: str = ""  # Text that the title says is left behind.


def rebased(view: FileView, source: Source, span: Span, base: str) -> str:
    """The text, with its imports and links leading from `base` to where they led before."""
    home = view.project.site.host.home
    edits = [
        edit._replace(span=Span(edit.span.start - span.start, edit.span.end - span.start))
        for pointer in pointers(view.fs, source, home)
        if span.holds(pointer.span.start) and pointer.form is not Form.CODE
        for edit in redirected(source, pointer, base, pointer.target, home)
    ]
    return apply_edits(span.of(source.text), apart(edits))


def free_slug(view: FileView, title: str, place_of: Callable[[str], str], is_taken: Callable[[str], bool]) -> str:
    """A name after the title, whose place is free in any case of letters."""
    slug = portable(re.sub(r"^\d+[.)]\s+", "", title))
    slug = (slug if len(slug) <= _MAX_SLUG else slug[: _MAX_SLUG + 1].rpartition("-")[0]) or "section"
    names = {name.casefold() for name in view.fs.names(parent(place_of(slug)))}
    options = (f"{slug}-{number}" if number > 1 else slug for number in count(1))
    return next(each for each in options if name_of(place_of(each)) not in names and not is_taken(each))
