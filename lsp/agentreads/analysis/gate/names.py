"""No two skills come to share a name."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.launches.jobs import Launched, Siblings, launch_loads
from agentreads.analysis.launches.walk import walk
from agentreads.analysis.projects.layout import is_skill_name
from agentreads.analysis.projects.project import Project
from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import folder_name
from agentreads.model.skill import SKILL_FILE
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.wording import excerpt


def shared_names(trial: Trial) -> Iterator[Harm]:
    """Anywhere in the project: published skills meet once they are installed. A copy for another agent is no rival."""
    before, after = trial.before, trial.after
    renamed = {}
    for path in _changed_skills(trial):
        origin = after.origin(path) or path
        was_skill = name_of(origin) == SKILL_FILE and before.entry(origin).is_file
        if (name := _name(after, path)) != (_name(before, origin) if was_skill else None):
            renamed[path] = name
    if not renamed:
        return
    holders: dict[str, list[str]] = {}
    for path, name in renamed.items():
        holders.setdefault(name, []).append(path)
    for name, paths in holders.items():
        kept = (after.destination(path) for path in _by_name(before, trial.project).get(name, ()))
        rivals = [*paths, *(path for path in kept if path not in renamed)]
        if any(not _is_mirror(paths[0], other) for other in rivals[1:]):
            yield Harm(HarmKind.SHARED_NAME, f'give two skills the name "{excerpt(name)}"')


def _changed_skills(trial: Trial) -> list[str]:
    ends = [trial.after.destination(new) for _, new in trial.after.moves]
    paths = (*(source.path for source in trial.written), *ends, *(child(end, SKILL_FILE) for end in ends))
    return [path for path in paths if name_of(path) == SKILL_FILE and trial.after.entry(path).is_file]


def _name(fs: Snapshot, path: str) -> str:
    source = fs.source(path)
    frontmatter = source.parsed(Frontmatter) if source else None
    field = frontmatter and frontmatter.field("name")
    return (frontmatter.meant(field) if frontmatter and field else "") or folder_name(path)


@cached
def _by_name(fs: Snapshot, project: Project) -> dict[str, list[str]]:
    paths: list[str] = []
    for step in walk(fs, project, project.root):
        if isinstance(step, Siblings):
            paths += step.paths
        elif isinstance(step, Launched) and step.folder == project.root:  # Those of a home, and ignored ones.
            loads = launch_loads(fs, project, step.folder)
            paths += [skill.path for _, load in loads for skill in load.skills.skills if skill.path]
    found: dict[str, list[str]] = {}
    for path in dict.fromkeys(fs.identity(path) for path in paths if is_skill_name(name_of(path))):
        found.setdefault(_name(fs, path), []).append(path)
    return found


def _is_mirror(path: str, other: str) -> bool:
    """The same skill in two agents' folders."""
    own_folders = [parent(parent(parent(each))) for each in (path, other)]
    are_agents_own = own_folders[0] != own_folders[1] and all(name_of(each)[:1] == "." for each in own_folders)
    return are_agents_own and folder_name(path) == folder_name(other) and len(set(map(parent, own_folders))) == 1
