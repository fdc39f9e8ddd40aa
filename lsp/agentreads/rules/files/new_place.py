"""Where the folder that a glob names has gone."""

from __future__ import annotations

import re

from agentreads.authoring.nearby import nearest_path
from agentreads.files.paths import is_inside, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.glob_text import is_plain, named_span, with_path
from agentreads.loading.scopes import matching_files, places_named
from agentreads.model.activation import Glob, Scope
from agentreads.records import NamedTuple

_MAX_NAMESAKES = 50
_MAX_OFFERED = 3
_MIRROR = r"(?i)(?<![a-z])(?:test|spec|example|fixture)s?(?![a-z])"  # Such trees repeat the names of the real one.


class NewPlace(NamedTuple):
    glob: Glob
    old: str
    new: str
    is_certain: bool

    @property
    def text(self) -> str:
        return with_path(self.glob.text, self.new)


def new_places(fs: Snapshot, root: str, scope: Scope, glob: Glob) -> list[NewPlace]:
    """The namesakes in which the glob would match, or else a name that is spelled nearly so."""
    old = named_span(glob.text).of(glob.text)
    base = max(scope.bases, key=len)
    if not old or glob.text.startswith("!"):
        return []

    def works(path: str) -> bool:
        moved = scope.only(glob._replace(text=with_path(glob.text, path)))
        return is_plain(path) and bool(matching_files(fs, root, moved, 1))

    names = old.split("/")
    places = [relative(path, base) for path in places_named(fs, root, names[-1]) if is_inside(path, base)]
    places = [path for path in places if re.search(_MIRROR, old) or not re.search(_MIRROR, path)]
    found = list(filter(works, places)) if len(places) <= _MAX_NAMESAKES else []
    likely = [path for path in found if _has_moved(names, path.split("/"))]
    if not found:
        respelled = nearest_path(fs, base, old)
        return [NewPlace(glob, old, respelled, False)] if respelled and works(respelled) else []
    is_certain = len(found) == len(likely) == 1 and not fs.entry(resolve(base, old)).exists
    best = likely or found
    return [NewPlace(glob, old, path, is_certain) for path in best] if len(best) <= _MAX_OFFERED else []


def _has_moved(old: list[str], new: list[str]) -> bool:
    """One name in common may be chance: `web/api` need not be what became of `src/api`."""
    return min(len(old), len(new)) > 1 and (new[-2:] == old[-2:] or new[0] == old[0])
