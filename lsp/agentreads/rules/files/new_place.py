"""Where the folder that a glob names has gone."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.files.paths import is_inside, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.glob_text import is_plain, named_span, with_path
from agentreads.loading.scopes import matching_files, places_named
from agentreads.model.activation import Glob, Scope
from agentreads.rules.nearby import nearest_path

_MAX_NAMESAKES = 50


class NewPlace(NamedTuple):
    glob: Glob
    old: str
    new: str
    is_certain: bool

    @property
    def text(self) -> str:
        return with_path(self.glob.text, self.new)


def new_place(fs: Snapshot, root: str, scope: Scope, glob: Glob) -> NewPlace | None:
    """The one namesake in which the glob would match, or else a name that is spelled nearly so."""
    old = named_span(glob.text).of(glob.text)
    base = max(scope.bases, key=len)
    if not old or glob.text.startswith("!"):
        return None

    def works(path: str) -> bool:
        moved = scope.only(glob._replace(text=with_path(glob.text, path)))
        return is_plain(path) and bool(matching_files(fs, root, moved, 1))

    names = old.split("/")
    places = [relative(path, base) for path in places_named(fs, root, names[-1]) if is_inside(path, base)]
    found = list(filter(works, places)) if len(places) <= _MAX_NAMESAKES else []
    likely = [path for path in found if _has_moved(names, path.split("/"))]
    if len(likely or found) == 1:
        is_gone = not fs.entry(resolve(base, old)).exists
        return NewPlace(glob, old, (likely or found)[0], is_gone and len(found) == len(likely))
    respelled = None if found else nearest_path(fs, base, old)
    return NewPlace(glob, old, respelled, False) if respelled and works(respelled) else None


def _has_moved(old: list[str], new: list[str]) -> bool:
    """One name in common is chance: `tests/api` is not what became of `src/api`."""
    if len(old) < 2 or any(name.lower() in ("test", "tests", "examples", "fixtures") for name in {*new} - {*old}):
        return False
    return new[-2:] == old[-2:] or (new[0] == old[0] and len(new) > 1)
