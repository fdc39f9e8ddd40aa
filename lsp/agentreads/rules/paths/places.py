"""Where a written path may start, whether a clone should have it, and where it has gone."""

from __future__ import annotations

from agentreads.files.memo import cached
from agentreads.files.paths import chain, is_inside, join, name_of, parent, relative, resolve
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.loading.scopes import places_named
from agentreads.records import NamedTuple

_MAX_NAMESAKES = 2000
# A build, an install or a run fills these, whether or not an ignore file says so.
_MADE = frozenset(
    (".git", "node_modules", ".venv", "venv", "vendor", "dist", "build", "out", "target", "coverage", "tmp", "logs")
)
_SIDE_FOLDERS = frozenset(
    ("test", "tests", "__tests__", "examples", "fixtures", "__fixtures__", "testdata", "template", "templates")
)
_COMMON_STEMS = frozenset(
    ("index", "main", "mod", "lib", "__init__", "readme", "agents", "claude", "gemini", "skill", "package", "config")
) | {"types", "utils", "src", "test", "tests", "docs", "settings", "tsconfig", "changelog", "requirements", "cargo"}


class Moved(NamedTuple):
    path: str
    is_likely: bool  # More than the name is the same.
    is_certain: bool


def starts(root: str, *files: str) -> tuple[str, ...]:
    """A model tries a path from the file's folder, from its package and from the root. The innermost comes first."""
    folders = (folder for file in files if is_inside(file, root) for folder in reversed(chain(root, parent(file))))
    return tuple(dict.fromkeys(folders))


@cached
def starts_with_folder(fs: Snapshot, starts: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple([start for start in starts if fs.entry(join(start, name)).is_folder])


def last_folder(fs: Snapshot, target: str) -> str:
    """The last one that exists on the way to a missing path."""
    return next(folder for folder in reversed(chain(None, parent(target))) if fs.entry(folder).is_folder)


def is_lacking(fs: Snapshot, root: str, target: str) -> bool:
    """A clone should have it: it is not ignored or built, in another repository, or behind a broken link."""
    if not is_inside(target, root) or fs.entry(target).exists:
        return False
    folder = last_folder(fs, target)
    steps, rest = chain(root, folder)[1:], relative(target, folder).split("/")
    if not _MADE.isdisjoint(rest) or any(name_of(step) in (".git", "node_modules") for step in steps):
        return False
    if ".local." in name_of(target) or name_of(target).startswith(".env") or fs.present(folder, (rest[0],)):
        return False
    is_empty_submodule = fs.present(root, (".gitmodules",)) and not fs.names(folder)
    if is_empty_submodule or any(fs.present(step, (".git",)) for step in steps):
        return False
    return git_sees(fs, root, target) and git_sees(fs, root, target, "/")


@cached
def _namesakes(fs: Snapshot, root: str, name: str) -> list[str]:
    """From the root."""
    return [relative(path, root) for path in places_named(fs.with_same_names(), root, name)]


def starts_further_down(fs: Snapshot, root: str, path: str) -> bool:
    """Such as `src/cli.ts`, said of one of the packages."""
    tail = "/" + path.removeprefix("./").rstrip("/")
    return any(place.endswith(tail) for place in _namesakes(fs, root, tail.rpartition("/")[2]))


def is_abbreviation(fs: Snapshot, target: str) -> bool:
    """`lib/queue` for `lib/queue.ts`, `docs/adr/003` for `003-retries.md`, or `a.js` as TypeScript imports `a.ts`."""
    name = name_of(target)
    whole = (f"{name}-", f"{name}_") if name[-1].isdigit() else ()
    whole_names = (f"{name[:-3]}.ts",) if name.endswith(".js") else (f"{name}.", *whole)
    return any(other.startswith(whole_names) for other in fs.names(parent(target)))


def retyped(fs: Snapshot, target: str) -> Moved | None:
    """The one file beside it that differs only in its extension."""
    stem = name_of(target).rpartition(".")[0]
    twins = [name for name in fs.names(parent(target)) if stem and name.rpartition(".")[0] == stem]
    return Moved(resolve(parent(target), twins[0]), False, False) if len(twins) == 1 else None


@cached
def moved_to(fs: Snapshot, root: str, target: str, within: str) -> Moved | None:
    """The one namesake whose folders are most like those of the missing path. One name in common is chance."""
    old = relative(target, root).split("/")
    namesakes = _namesakes(fs, root, old[-1])
    is_common = old[-1].lower().partition(".")[0] in _COMMON_STEMS
    ranked: dict[tuple[int, bool], list[str]] = {}
    for place in namesakes if len(namesakes) <= _MAX_NAMESAKES else ():
        new = place.split("/")
        is_aside = not _SIDE_FOLDERS.isdisjoint({*new} - {*old}) and _SIDE_FOLDERS.isdisjoint(old)
        if is_aside or not is_inside(resolve(root, place), within) or (is_common and new[-2:] != old[-2:]):
            continue
        ranked.setdefault((len({*old[:-1]} & {*new[:-1]}), new[-2:] == old[-2:]), []).append(place)
    if not ranked:
        return None
    (shared, has_same_folder), places = max(ranked.items())
    path = resolve(root, places[0])
    is_file, is_alone = fs.entry(path).is_file, len(namesakes) == 1
    if len(places) > 1 or not fs.entry(path).exists or not git_sees(fs, root, path):
        return None
    if not (has_same_folder or (is_alone and (is_file or shared)) or (is_file and shared > 1)):
        return None
    is_certain = is_alone and is_file and not is_common and shared > 0 and (has_same_folder or shared == len(old) - 1)
    return Moved(path, shared > 0, is_certain)
