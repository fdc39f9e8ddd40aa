"""Gemini CLI's `settings.json` files: the user's, and the one in the working directory."""

from __future__ import annotations

from typing import Any

from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, resolve
from agentreads.files.repository import GIT
from agentreads.files.snapshot import Snapshot
from agentreads.loading.settings import SettingsFile
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.load import LoaderIssue
from agentreads.records import NamedTuple
from agentreads.syntax.data import DataError, lookup, read_json, without_comments

DEFAULT_NAME = "GEMINI.md"
EXTENSION_FILE = "gemini-extension.json"
WORKSPACE_FILE = ".gemini/settings.json"


@by_identity
class Settings(NamedTuple):
    names: tuple[str, ...] = (DEFAULT_NAME,)
    markers: tuple[str, ...] = GIT
    is_flat: bool = False
    included_folders: tuple[str, ...] = ()
    respects_git_ignore: bool = True
    respects_gemini_ignore: bool = True
    lists_skills: bool = True
    disabled_skills: frozenset[str] = frozenset()  # In lower case.
    issues: tuple[LoaderIssue, ...] = ()


def home(host: Host) -> str | None:
    named = host.variable("GEMINI_CLI_HOME")
    return resolve(host.home or "", named) if named else host.home


def home_folder(host: Host) -> str | None:
    folder = home(host)
    return child(folder, ".gemini") if folder else None


def read_settings(fs: Snapshot, launch: Launch) -> Settings:
    if launch.trust is Trust.REFUSED or not fs.present(launch.cwd, (".gemini",)) or launch.cwd == home(launch.host):
        return _users(fs, launch.host)
    return _workspaces(fs, launch.host, launch.cwd)


@cached
def _users(fs: Snapshot, host: Host) -> Settings:
    folder = home(host)
    return _overlaid(fs, Settings(), child(folder, WORKSPACE_FILE)) if folder else Settings()


@cached
def _workspaces(fs: Snapshot, host: Host, cwd: str) -> Settings:
    return _overlaid(fs, _users(fs, host), child(cwd, WORKSPACE_FILE))


def _read(text: str) -> dict[str, Any] | DataError:
    return read_json(without_comments(text))


def _overlaid(fs: Snapshot, settings: Settings, path: str) -> Settings:
    file = SettingsFile(fs, path, _read, "Gemini CLI cannot use it.")
    if "contextFileName" in file.data:
        message = 'Gemini CLI no longer reads `contextFileName`. Write `"context": {"fileName": ...}`.'
        file.note(("contextFileName",), message)
    names = file.get(("context", "fileName"), "a string or a list of strings")
    if names is not None:
        entries = [name.strip() for name in ([names] if isinstance(names, str) else names)]
        settings = settings._replace(names=tuple(dict.fromkeys([*filter(None, entries), DEFAULT_NAME])))
    if (markers := file.get(("context", "memoryBoundaryMarkers"), "a list of strings")) is not None:
        settings = settings._replace(markers=tuple(markers))
    if (import_format := lookup(file.data, "context", "importFormat")) is not None:
        settings = settings._replace(is_flat=import_format == "flat")
    if isinstance(respects := lookup(file.data, "context", "fileFiltering", "respectGitIgnore"), bool):
        settings = settings._replace(respects_git_ignore=respects)
    if isinstance(respects := lookup(file.data, "context", "fileFiltering", "respectGeminiIgnore"), bool):
        settings = settings._replace(respects_gemini_ignore=respects)
    if (is_enabled := file.get(("skills", "enabled"), "true or false")) is not None:
        settings = settings._replace(lists_skills=is_enabled)
    included = file.get(("context", "includeDirectories"), "a list of strings") or ()
    disabled = file.get(("skills", "disabled"), "a list of strings") or ()
    return settings._replace(
        included_folders=(*settings.included_folders, *included),
        disabled_skills=settings.disabled_skills | {name.lower() for name in disabled},
        issues=(*settings.issues, *file.issues),
    )
