"""Where Claude Code looks for subagents, and which one gets a name."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.settings import Settings, home_folder
from agentreads.agents.claude.subagent_file import read
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import child
from agentreads.files.repository import main_checkout, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import existing_roots
from agentreads.model.agent import Subagents
from agentreads.model.launch import Host, Launch
from agentreads.model.plugin import Plugin
from agentreads.model.subagent import Definition, Subagent, SubagentSet, SubagentStatus

FOLDER = ".claude/agents"
NEAR_MISSES = (f"{FOLDER}/**/*.MD", ".claude/agent/*.md", ".claude/subagents/*.md")
BUILT_IN = ("claude", "general-purpose", "statusline-setup", "Explore", "Plan")

_MAX_DEPTH = 20

SUBAGENTS = Subagents(
    read=read,
    fields={
        "name": "What the model calls it by. The file's name does not count.",
        "description": "Listed for the model in full. It chooses a subagent by this text alone.",
        "tools": "The only tools that it gets, separated by commas. Without the key: all. If it is empty: none.",
        "disallowedTools": "Tools that it does not get.",
        "model": "The model that runs it.",
        "skills": "Skills whose bodies it is given at its start.",
        "permissionMode": "How it asks for permission.",
        "maxTurns": "After how many turns it stops.",
        "memory": "Where it keeps notes between sessions. This adds `Write`, `Edit` and `Read` to `tools`.",
        "effort": "How much the model reasons.",
        "hooks": "A map of events to hooks that are active while it runs.",
        "mcpServers": "MCP servers for this subagent.",
        "color": "Its colour in the terminal.",
    },
    tools=(
        *("Read", "Grep", "Glob", "Bash", "Edit", "Write", "NotebookEdit"),
        *("WebFetch", "WebSearch", "Skill", "Agent", "TodoWrite"),
    ),
)


def discover(fs: Snapshot, launch: Launch, settings: Settings, plugins: tuple[Plugin, ...]) -> SubagentSet:
    cwd, host = launch.cwd, launch.host
    folders = _project_folders(fs, host, repository_root(fs, cwd), cwd)
    return _subagents(fs, host, folders, plugins, settings.denied_subagents)


def of_plugins(fs: Snapshot, plugins: tuple[Plugin, ...]) -> SubagentSet:
    """With no project around them."""
    return SubagentSet(tuple(_settled([each for plugin in plugins for each in _of_plugin(fs, plugin)], ())))


@cached
def _project_folders(fs: Snapshot, host: Host, top: str | None, folder: str) -> tuple[str, ...]:
    """The nearest first."""
    if folder == host.home:
        return ()
    own = tuple([root.path for root in existing_roots(fs, folder, (FOLDER,))])
    if folder != top:
        above = host.above(folder)
        return own + _project_folders(fs, host, top, above) if above else own
    main = None if host.ceiling or own else main_checkout(fs, folder)
    return tuple([root.path for root in existing_roots(fs, main, (FOLDER,))]) if main else own


@cached
def _subagents(
    fs: Snapshot, host: Host, project: tuple[str, ...], plugins: tuple[Plugin, ...], denied: tuple[str, ...]
) -> SubagentSet:
    home = home_folder(host)
    folders = (*project, child(home, "agents")) if home else project
    found = [_as_found(each.name, each) for folder in folders for each in _in_folder(fs, folder)]
    found += [each for plugin in plugins for each in _of_plugin(fs, plugin)]
    found += [Subagent(name, SubagentStatus.LISTED) for name in BUILT_IN]
    return SubagentSet(tuple(_settled(found, denied)))


def _as_found(name: str, definition: Definition) -> Subagent:
    return Subagent(name, SubagentStatus.SKIPPED if definition.is_skipped else SubagentStatus.LISTED, definition)


def _settled(found: list[Subagent], denied: tuple[str, ...]) -> list[Subagent]:
    """The first of each name wins. The result is in the order of the names."""
    winners: dict[str, Subagent] = {}
    settled = []
    for each in found:
        winner = winners.setdefault(each.name, each) if each.is_listed else each
        if winner is not each and winner.definition:
            if winner.source is not each.source:
                settled.append(each._replace(status=SubagentStatus.SHADOWED, winner=winner.definition.path))
        elif each.is_listed and each.name in denied:
            settled.append(each._replace(status=SubagentStatus.DENIED))
        else:
            settled.append(each)
    return sorted(settled, key=lambda each: each.name)


@cached
def _in_folder(fs: Snapshot, folder: str) -> tuple[Definition, ...]:
    """The last path first, by UTF-16 code units."""
    paths = sorted(_files(fs, folder, (), {}), key=_code_units, reverse=True)
    return tuple([read(fs, path, "") for path in paths])


def _code_units(path: str) -> bytes:
    return path.replace("\\", "/").encode("utf-16-be", "surrogatepass")


def _files(fs: Snapshot, folder: str, ancestors: tuple[str, ...], visits: dict[str, int]) -> Iterator[str]:
    real = fs.identity(folder)
    visits[real] = visits.get(real, 0) + 1  # Links that multiply would run on for ever.
    if real in ancestors or len(ancestors) > _MAX_DEPTH or visits[real] > 4:
        return
    for name, kind in sorted(fs.names(folder).items()):
        path = child(folder, name)
        if kind is Kind.FOLDER or (kind is Kind.LINK and fs.entry(path).is_folder):
            yield from _files(fs, path, (*ancestors, real), visits)
        elif name.endswith(".md"):
            yield path


@cached
def _of_plugin(fs: Snapshot, plugin: Plugin) -> tuple[Subagent, ...]:
    """The last first. Between namesakes the file system's order decides, for which that of the names stands in."""
    files = list(_plugin_files(fs, plugin.subagent_folder, ())) if plugin.subagent_folder else []
    files += [((), path) for path in plugin.subagent_files]
    found: dict[str, Subagent] = {}
    for folders, path in files:
        definition = read(fs, path, plugin.name)
        found.setdefault(fs.identity(path), _as_found(":".join((plugin.name, *folders, definition.name)), definition))
    return tuple(reversed(found.values()))


def _plugin_files(fs: Snapshot, folder: str, parts: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    for name, kind in sorted(fs.names(folder).items()):
        if kind is Kind.FOLDER and len(parts) < _MAX_DEPTH:
            yield from _plugin_files(fs, child(folder, name), (*parts, name))
        elif kind is Kind.FILE and name.lower().endswith(".md"):
            yield parts, child(folder, name)
