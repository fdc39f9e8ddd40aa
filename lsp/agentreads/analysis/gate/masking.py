"""Whether one fix of a batch may be making up for the harm of another. It may never be applied with that one."""

from __future__ import annotations

from agentreads.analysis.gate.trial import Comparison, Trial
from agentreads.files.memo import cached
from agentreads.files.paths import chain
from agentreads.files.snapshot import Snapshot
from agentreads.model.load import ContextFile, FileOutcome, Load

_Route = tuple[
    str, str
]  # The real paths of an importer and its import. The first is empty if the agent finds the file.


def may_mask(trial: Trial) -> bool:
    changed = [each for each in trial.comparisons if each.after is not each.before]
    freed = sum(file.freed for file in trial.edited)
    if any(
        _hides_a_file(each) or _reroutes_a_file(trial, each) or _needs_the_room(each.after, freed) for each in changed
    ):
        return True
    # Most launches share their skills and subagents.
    apart = {(e.before.skills, e.before.subagents, e.after.skills, e.after.subagents): e for e in changed}
    return any(_frees_a_name(trial, each) for each in apart.values())


def _needs_the_room(load: Load, freed: int) -> bool:
    """The text fits a limit now, and would not without what was freed."""
    return freed > 0 and any(0 <= usage.limit - usage.used < freed for usage in load.usages)


def _hides_a_file(each: Comparison) -> bool:
    gone = each.had.keys() - {subject for subject, gets in each.gets.items() if gets.arrives}
    return any(each.had[subject].arrives for subject in gone)


def _reroutes_a_file(trial: Trial, each: Comparison) -> bool:
    """It loses one way into the prompt, and gains another."""
    had, gets = _routes(trial.before, each.before), _routes(trial.after, each.after)
    if trial.after.moves:
        moved = trial.after.destination
        had = {(importer and moved(importer), moved(path)) for importer, path in had}
    return not {path for _, path in had - gets}.isdisjoint(path for _, path in gets - had)


def _routes(fs: Snapshot, load: Load) -> set[_Route]:
    return set[_Route]().union(*(_routes_from(fs, file) for file in load.files))


@cached
def _routes_from(fs: Snapshot, file: ContextFile) -> frozenset[_Route]:
    if not file.document or not (file.blocks or file.outcome is FileOutcome.ON_DEMAND):
        return frozenset()
    imports = ((document, item.document) for document, _ in file.document.tree() for item in document.imports)
    return frozenset((("", file.real), *((one.source.path, other.source.path) for one, other in imports if other)))


def _frees_a_name(trial: Trial, each: Comparison) -> bool:
    """A skill or a subagent gives up a name that another then has, which is new or changed too."""
    names, after = _names(each.after), trial.after
    had = {after.destination(path): name for path, name in _names(each.before).items()}
    changed = {*map(after.destination, after.contents), *(new for _, new in after.moves)}
    given_up = {name for path, name in had.items() if names.get(path) != name}
    holders = (path for path, name in names.items() if name in given_up)
    return any(
        had.get(path) != names[path] or not changed.isdisjoint(chain(None, after.identity(path))) for path in holders
    )


def _names(load: Load) -> dict[str, str]:
    """Of those that are skipped too, which a fix may bring in."""
    skills = {skill.path: skill.name for skill in load.skills.skills if skill.path}
    return skills | {each.source.path: each.name for each in load.subagents.all if each.source}
