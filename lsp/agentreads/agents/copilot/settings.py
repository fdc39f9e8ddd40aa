"""The settings that steer Copilot CLI's skills: the user's, and a trusted project's."""

from __future__ import annotations

from agentreads.agents.copilot import SETTINGS_FILE, home_folder
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, is_inside
from agentreads.files.snapshot import Snapshot
from agentreads.loading.settings import SettingsFile
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.load import LoaderIssue
from agentreads.records import NamedTuple
from agentreads.syntax.data import read_jsonc

_STRINGS = "a list of strings"


@by_identity
class Settings(NamedTuple):
    disabled: frozenset[str] = frozenset()
    skill_folders: tuple[str, ...] = ()
    ignored_folders: tuple[str, ...] = ()
    issues: tuple[LoaderIssue, ...] = ()


def read_settings(fs: Snapshot, launch: Launch, root: str) -> Settings:
    is_there = fs.entry(child(root, SETTINGS_FILE)).is_file
    return _projects(fs, launch.host, root) if is_there and _is_trusted(fs, launch) else _users(fs, launch.host)


def _file(fs: Snapshot, path: str) -> SettingsFile:
    return SettingsFile(fs, path, read_jsonc, "Copilot CLI cannot use it.")


def _is_trusted(fs: Snapshot, launch: Launch) -> bool:
    own = home_folder(launch.host)
    if launch.trust is not Trust.AS_CONFIGURED or own is None:
        return launch.trust is not Trust.REFUSED
    folders = _file(fs, child(own, "config.json")).get(("trustedFolders",), _STRINGS) or ()
    return any(folder and is_inside(launch.cwd, fs.identity(folder)) for folder in folders)


@cached
def _users(fs: Snapshot, host: Host) -> Settings:
    own = home_folder(host)
    if own is None:
        return Settings()
    file = _file(fs, child(own, "settings.json"))
    keys = ("disabledSkills", "skillDirectories", "ignoredSkillsLocations")
    disabled, folders, ignored = (tuple(file.get((key,), _STRINGS) or ()) for key in keys)
    for folder in folders:
        if folder.startswith("~"):
            file.note(("skillDirectories",), "Copilot CLI does not expand `~` here. Write the whole path.", folder)
    return Settings(frozenset(disabled), folders, ignored, tuple(file.issues))


@cached
def _projects(fs: Snapshot, host: Host, root: str) -> Settings:
    users, file = _users(fs, host), _file(fs, child(root, SETTINGS_FILE))
    folders = file.get(("skillDirectories",), _STRINGS) or ()
    if file.data.get("disabledSkills"):
        file.note(("disabledSkills",), "Copilot CLI reads `disabledSkills` only in the user's own settings.")
    return users._replace(skill_folders=(*users.skill_folders, *folders), issues=(*users.issues, *file.issues))
