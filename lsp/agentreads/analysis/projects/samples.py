"""Files that look like instructions, and that no agent is meant to follow."""

from __future__ import annotations

from itertools import pairwise

from agentreads.analysis.projects.project import Project
from agentreads.files.paths import SEP, chain, child, is_inside, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.skill import SKILL_FILE

_SKILLS = "skills"
_FIXTURES = frozenset(("fixtures", "__fixtures__", "test-fixtures", "test_fixtures", "testdata", "test-data"))


def is_fixture(root: str, path: str) -> bool:
    """What lies directly in the folder of fixtures, such as an AGENTS.md on how to write them, is not one."""
    if _FIXTURES.isdisjoint(path.split(SEP)) or not is_inside(path, root):
        return False
    *folders, name = path[len(root) :].split(SEP)
    folders = folders if name == SKILL_FILE else folders[:-1]
    return any(folder in _FIXTURES and above != _SKILLS for above, folder in pairwise(("", *folders)))


def holds_fixtures(root: str, folder: str) -> bool:
    return is_fixture(root, child(folder, SKILL_FILE))


def is_never_started_in(fs: Snapshot, project: Project, folder: str) -> bool:
    is_in_a_fixture = not project.takes_fixtures and holds_fixtures(project.root, parent(folder))
    return is_in_a_fixture or is_in_a_skill(fs, project.root, folder)


def is_in_a_skill(fs: Snapshot, root: str, folder: str) -> bool:
    """Only in a folder of skills: elsewhere, a package may have both a SKILL.md and instructions for working on it."""
    if f"{SEP}{_SKILLS}{SEP}" not in folder[len(root) :] or not is_inside(folder, root):
        return False
    while folder != root and not fs.present(folder, (SKILL_FILE,)):
        folder = parent(folder)
    return folder != root and any(name_of(step) == _SKILLS for step in chain(root, folder)[1:-1])
