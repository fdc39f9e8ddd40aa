"""Where moved text may go."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count

from agentreads.analysis.per_file.readers import FileView
from agentreads.authoring.skill_edits import portable
from agentreads.files.paths import name_of
from agentreads.files.portable_names import twins, unfit_for_windows
from agentreads.files.repository import git_sees

_MAX_SLUG = 40


def free_slug(view: FileView, title: str, place_of: Callable[[str], str], is_taken: Callable[[str], bool]) -> str:
    """A name after the title, whose place is free on every system."""
    slug = portable(re.sub(r"^\d+[.)]\s+", "", title))
    slug = (slug if len(slug) <= _MAX_SLUG else slug[: _MAX_SLUG + 1].rpartition("-")[0]) or "section"

    def is_free(place: str) -> bool:
        """An editor's undo leaves a new skill's folder behind, empty."""
        if unfit_for_windows(name_of(place)):
            return False
        if not twins(view.fs, place):
            return True
        entry = view.fs.entry(place)
        return entry.is_folder and not (entry.is_link or place.endswith(".md") or view.fs.names(place))

    options = (f"{slug}-{number}" if number > 1 else slug for number in count(1))
    return next(each for each in options if is_free(place_of(each)) and not is_taken(each))


def is_exposed(view: FileView, old: str, new: str) -> bool:
    """Whether text that is private in one file would be shared in the other."""
    return git_sees(view.fs, view.project.root, new) and not git_sees(view.fs, view.project.root, old)
