"""The existing path that a missing one is most likely a slip for."""

from __future__ import annotations

import os
import re

from agentreads.files.memo import cached
from agentreads.files.paths import join, parent
from agentreads.files.portable_names import listed_alike
from agentreads.files.snapshot import Snapshot
from agentreads.files.spellings import composed
from agentreads.text.wording import excerpt, nearest

MAX_GUESSES = 50  # In one file. Each compares a name with all others in a folder.
_MAX_NAMES = 2000
_MAX_PARTS = 20


@cached
def nearest_path(fs: Snapshot, base: str, path: str) -> str | None:
    """The relative path with one of its names respelled, if that leads somewhere."""
    if "\\" in path and fs.entry(join(base, slashed := path.replace("\\", "/"))).exists:
        return slashed
    parts = path.split("/")
    if len(parts) > _MAX_PARTS or not parts[0]:
        return None
    folder = base
    for index, part in enumerate(parts):
        if part in ("", ".", ".."):
            folder = parent(folder) if part == ".." else folder
        elif fs.entry(join(folder, part)).exists:
            folder = join(folder, part)
        elif name := _nearest_name(part, list(fs.names(folder))):
            guess = "/".join((*parts[:index], name, *parts[index + 1 :]))
            return guess if fs.entry(join(base, guess)).exists else None
        else:
            break
    return None


@cached
def as_listed(fs: Snapshot, base: str, path: str) -> str | None:
    """For a relative path that works only where case or Unicode form is ignored: the spelling that works everywhere."""
    parts = path.split("/")
    if len(parts) > _MAX_PARTS or not parts[0]:
        return None
    folder = base
    for index, part in enumerate(parts):
        if not fs.entry(join(folder, part)).exists:
            names = listed_alike(fs, folder, part)
            if len(names) != 1:
                return None
            parts[index] = next((n for n in (composed(names[0]), *names) if fs.entry(join(folder, n)).exists), "")
            if not parts[index]:
                return None
        folder = join(folder, parts[index])
    listed = "/".join(parts)
    return listed if listed != path else None


def works_only_where(written: str, listed: str) -> str:
    """Completes a sentence about the written path."""
    if composed(written) == composed(listed):
        return f"works only where Unicode form is ignored, as on macOS: {excerpt(listed)} encodes its accents otherwise"
    return f"works only where case is ignored, as on Windows and macOS: the name on disk is {excerpt(listed)}"


def _nearest_name(wanted: str, names: list[str]) -> str | None:
    if len(names) > _MAX_NAMES:
        return None
    stem, extension = os.path.splitext(wanted.casefold())
    stems, numbers = {}, re.findall(r"\d+", stem)
    for name in sorted(set(names) - {wanted}):
        other_stem, other_extension = os.path.splitext(name.casefold())
        if other_stem == stem and (other_extension in (extension, ".md") or not extension):
            return name
        # step-1.md is another file than step-2.md, not a slip for it.
        if other_extension == extension and re.findall(r"\d+", other_stem) == numbers:
            stems[other_stem] = name
    found = nearest(stem, stems, 0.75)
    return stems[found] if found else None
