"""Claude Code's settings files, as far as they change what loads."""

from __future__ import annotations

import os
from collections.abc import Iterable

from agentreads.agents.claude.globs import Denial
from agentreads.files.disk import ReadError
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, resolve
from agentreads.files.repository import main_checkout, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.settings import SettingsFile
from agentreads.model.launch import Host, Launch
from agentreads.model.load import LoaderIssue
from agentreads.records import NamedTuple
from agentreads.syntax.data import is_text_list, lookup, read_json
from agentreads.text.wording import excerpt

PROJECT_FILE = ".claude/settings.json"
LOCAL_FILE = ".claude/settings.local.json"
OWN_FOLDER = (".claude",)

EITHER, BOTH, CLAUDE_ONLY, MANAGED_ONLY = (
    "claude-md-or-agents-md",
    "claude-md-and-agents-md",
    "claude-md",
    "managed-only",
)
_PLUGIN_IDS = ("cc-plugin-agents-md@builtin", "agents-md@builtin")


class KnownMarketplace(NamedTuple):
    name: str
    folder: str
    needs_trust: bool  # A project's settings name it.


@by_identity
class Settings(NamedTuple):
    mode: str = EITHER
    excludes: tuple[str, ...] = ()
    denied: tuple[Denial, ...] = ()
    denied_subagents: tuple[str, ...] = ()
    additional_folders: tuple[str, ...] = ()
    overrides: tuple[tuple[str, str], ...] = ()
    max_description: int = 1536
    budget_fraction: float = 0.01
    runs_shell: bool = True
    approves_external: bool = False
    issues: tuple[LoaderIssue, ...] = ()
    plugin_switches: tuple[tuple[str, bool], ...] = ()  # By `PLUGIN@MARKETPLACE`. The last counts.
    marketplaces: tuple[KnownMarketplace, ...] = ()


def home_folder(host: Host) -> str | None:
    return host.folder("CLAUDE_CONFIG_DIR", ".claude")


def read_settings(fs: Snapshot, launch: Launch) -> Settings:
    """The root's settings.json is not read from a subfolder, but its settings.local.json is."""
    cwd = launch.cwd
    # Launches with no settings of their own share one record, and so all that is computed from it.
    paths = [child(cwd, name) for name in (PROJECT_FILE, LOCAL_FILE)] if fs.present(cwd, OWN_FOLDER) else []
    own = cwd if any(fs.read(path) is not ReadError.MISSING for path in paths) else None
    return _settings(fs, launch.host, repository_root(fs, cwd) or cwd, own)


@cached
def _settings(fs: Snapshot, host: Host, root: str, cwd: str | None) -> Settings:
    settings = Settings(approves_external=is_accepted(fs, host, root, "hasClaudeMdExternalIncludesApproved"))
    own = home_folder(host)
    users = own and child(own, "settings.json")
    checkout = root if host.ceiling else main_checkout(fs, root) or root
    paths = (users, cwd and child(cwd, PROJECT_FILE), child(checkout, LOCAL_FILE), cwd and child(cwd, LOCAL_FILE))
    for path in dict.fromkeys(filter(None, paths)):
        file = SettingsFile(fs, path, read_json, "Claude Code ignores the whole file.")
        changed = _overlaid(
            _with_plugins(settings, file, None if path == users else root),
            file,
            users_folder=own if path == users else None,
        )
        settings = settings if file.is_rejected else changed
        settings = settings._replace(issues=(*settings.issues, *file.issues))
    return settings


def is_accepted(fs: Snapshot, host: Host, root: str, question: str) -> bool:
    """Whether the user has said yes to it for this project."""
    folder = host.variable("CLAUDE_CONFIG_DIR") or host.home
    state = fs.source(child(folder, ".claude.json")) if folder else None
    if state is None or question not in state.text:
        return False
    key = root.replace("\\", "/")
    return lookup(state.parsed(read_json), "projects", key, question) is True


def _overlaid(settings: Settings, file: SettingsFile, *, users_folder: str | None) -> Settings:
    """`users_folder` is None for a project's file."""
    file.get(("cleanupPeriodDays",), "a number")
    excludes = file.get(("claudeMdExcludes",), "a list of strings") or []
    for pattern in excludes:
        if not pattern.startswith(("/", "**", "{", "!", "@(")) and pattern[1:2] != ":":
            message = (
                f"`{excerpt(pattern)}` excludes nothing: Claude Code matches it against absolute paths. "
                f"Start it with `**/`."
            )
            file.note(("claudeMdExcludes",), message, pattern)
    for plugin in _PLUGIN_IDS:
        keys = ("pluginConfigs", plugin, "options", "instructionFiles")
        mode = lookup(file.data, *keys)
        if mode is not None and not users_folder:
            file.note(keys, "Claude Code reads `instructionFiles` only from the user's settings, not a project's.")
        elif mode in (EITHER, BOTH, CLAUDE_ONLY, MANAGED_ONLY):
            settings = settings._replace(mode=mode)
        elif mode is not None:
            file.note(keys, f"Claude Code does not know this mode, and takes `{EITHER}`.")
    denied = [rule[5:-1] for rule in _strings(file, "deny") if rule.startswith("Read(") and rule.endswith(")")]
    unlisted = [rule.partition("(")[2][:-1] for rule in _strings(file, "deny") if _names_a_subagent(rule)]
    if isinstance(is_off := lookup(file.data, "disableSkillShellExecution"), bool):
        settings = settings._replace(runs_shell=not is_off)
    overrides = lookup(file.data, "skillOverrides")
    overrides = overrides.items() if isinstance(overrides, dict) else ()
    return settings._replace(
        excludes=(*settings.excludes, *excludes),
        denied=(*settings.denied, *(Denial(pattern, users_folder) for pattern in denied)),
        denied_subagents=(*settings.denied_subagents, *unlisted),
        additional_folders=(*settings.additional_folders, *_strings(file, "additionalDirectories")),
        overrides=(*settings.overrides, *((name, str(value)) for name, value in overrides)),
        max_description=file.get(("skillListingMaxDescChars",), "a whole number") or settings.max_description,
        budget_fraction=max(0, file.get(("skillListingBudgetFraction",), "a number") or settings.budget_fraction),
    )


def _with_plugins(settings: Settings, file: SettingsFile, root: str | None) -> Settings:
    """`root` is None for the user's file. Only marketplaces in a folder can be followed."""

    def entries(key: str) -> Iterable[tuple[str, object]]:
        return table.items() if isinstance(table := file.data.get(key), dict) else ()

    switches = [(key, bool(value)) for key, value in entries("enabledPlugins")]
    folders = [
        KnownMarketplace(name, resolve(root or path, path), root is not None)
        for name, value in entries("extraKnownMarketplaces")
        if lookup(value, "source", "source") == "directory" and isinstance(path := lookup(value, "source", "path"), str)
        if root or os.path.isabs(path)
    ]
    return settings._replace(
        plugin_switches=(*settings.plugin_switches, *switches), marketplaces=(*settings.marketplaces, *folders)
    )


def _names_a_subagent(rule: str) -> bool:
    return rule.startswith(("Agent(", "Task(")) and rule.endswith(")")


def _strings(file: SettingsFile, permission: str) -> list[str]:
    value = lookup(file.data, "permissions", permission)
    return value if is_text_list(value) else []
