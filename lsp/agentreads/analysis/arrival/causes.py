"""What brought a file or a skill into a session in which one file was read."""

from __future__ import annotations

from agentreads.analysis.arrival.reasons import name_from
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import Scope
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, Load
from agentreads.model.skill import Skill
from agentreads.text.wording import excerpt

AT_THE_START = "at the start"


def cause_of_file(fs: Snapshot, launch: Launch, file: ContextFile) -> str:
    return _of_touch(fs, launch, file.path, file.activation.scope) if file.is_on_touch else AT_THE_START


def skills_brought(fs: Snapshot, started: Load, touched: Load) -> dict[str, str]:
    """The cause of each skill that is listed only after the touch, by its path."""
    before = {skill.path for skill in started.skills.skills if skill.is_listed}
    new: list[Skill] = [skill for skill in touched.skills.skills if skill.is_listed and skill.path not in before]
    return {skill.path: _of_touch(fs, touched.launch, skill.path, skill.scope) for skill in new if skill.path}


def globs_of(scope: Scope) -> str:
    return excerpt(", ".join(scope.texts))


def _of_touch(fs: Snapshot, launch: Launch, path: str, scope: Scope | None) -> str:
    if scope is None:
        return f"on entering {name_from(launch, launch_folder_of(path))}/"
    files = [touch.file for touch in launch.touches if touch.file]
    alone = (scope.only(glob) for glob in scope.globs)
    matching = next((each for each in alone if any(each.matches(fs, file) for file in files)), scope)
    return f"matches {globs_of(matching)}"
