"""From a plugin's folder, its manifest and its marketplace's entry to what it registers."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.plugins import AMONG_SKILLS, MANIFEST
from agentreads.agents.claude.plugins.declaration import DROPS_PLUGIN, PARTS, Declaration, read_declaration, rejections
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.load import LoaderIssue
from agentreads.model.plugin import INLINE, NamedCommand, Plugin
from agentreads.model.skill import SKILL_FILE
from agentreads.records import NamedTuple
from agentreads.syntax.data import lookup
from agentreads.syntax.json_places import Steps
from agentreads.text.wording import excerpt


@by_identity
class Offer(NamedTuple):
    """A marketplace's entry for a plugin in a folder."""

    declared: Declaration
    folder: str
    marketplace: str  # Its name.
    is_at_root: bool  # The plugin's folder is the marketplace's own.


class Assembled(NamedTuple):
    plugin: Plugin | None  # None: it is dropped.
    issues: tuple[LoaderIssue, ...]


@cached
def assemble(fs: Snapshot, folder: str, offer: Offer | None = None, origin: str = INLINE) -> Assembled:
    manifest = read_declaration(fs, child(folder, MANIFEST), DROPS_PLUGIN)
    if isinstance(manifest, LoaderIssue):
        return Assembled(None, (manifest,))
    entry = offer.declared if offer else None
    if rejected := (*rejections(fs, manifest, folder), *_conflict(entry)) if manifest else ():
        return Assembled(None, rejected)
    declarations = [each for each in (manifest, entry) if each]
    paths = _Paths(fs, folder)
    replaced = manifest.data if manifest else {}
    chooses_skills = any("skills" in each.data for each in declarations)

    offered = paths.listed(entry, "skills")
    skill_folders = [*paths.default("skills"), *paths.listed(manifest, "skills"), *offered]
    if offer and offer.is_at_root and any(path != folder for path in offered):
        skill_folders = offered
    elif not skill_folders and not chooses_skills and origin != AMONG_SKILLS and fs.present(folder, (SKILL_FILE,)):
        skill_folders = [folder]
    commands, subagents = ([path for each in declarations for path in paths.listed(each, key)] for key in PARTS[1:])
    first = declarations[0].data if declarations else {"name": name_of(folder)}
    plugin = Plugin(
        first["name"],
        folder,
        offer.marketplace if offer else origin,
        tuple(dict.fromkeys(skill_folders)),
        (*(() if "commands" in replaced else paths.default("commands")), *commands),
        tuple([command for each in declarations for command in paths.named_commands(each)]),
        None if "agents" in replaced else next(iter(paths.default("agents")), None),
        tuple(subagents),
        tuple([name for each in declarations for name in _dependencies(each)]),
        first.get("defaultEnabled") is not False,
        chooses_skills,
    )
    return Assembled(plugin, tuple(paths.issues))


def _conflict(entry: Declaration | None) -> Iterator[LoaderIssue]:
    if entry is None or entry.data.get("strict") is not False:
        return
    if key := next((key for key in (*PARTS, "hooks") if key in entry.data), None):
        cause = f"with `strict: false`, an entry that lists `{key}` conflicts with the plugin's own plugin.json"
        yield entry.issue(("strict",), f"{DROPS_PLUGIN}: {cause}. Remove `strict`, or that file.")


def _dependencies(declared: Declaration) -> Iterator[str]:
    for _, value in declared.values("dependencies"):
        name = lookup(value, "name") or value
        if isinstance(name, str):
            yield name.partition("@")[0]


class _Paths:
    """Follows a plugin's paths, and notes each that Claude Code skips."""

    def __init__(self, fs: Snapshot, folder: str) -> None:
        self.issues: list[LoaderIssue] = []
        self._fs = fs
        self._folder = folder

    def default(self, name: str) -> list[str]:
        path = child(self._folder, name)
        return [path] if self._fs.entry(path).is_folder else []

    def listed(self, declared: Declaration | None, key: str) -> list[str]:
        if declared is None:
            return []
        return [path for steps, written in declared.paths(key) if (path := self._follow(declared, steps, written))]

    def named_commands(self, declared: Declaration) -> Iterator[NamedCommand]:
        for name, command in declared.named_commands.items():
            description = text if isinstance(text := command.get("description"), str) else ""
            if "content" in command:
                yield NamedCommand(name, declared.source.path, command["content"], description)
            elif path := self._follow(declared, ("commands", name, "source"), command["source"]):
                yield NamedCommand(name, path, None, description)

    def _follow(self, declared: Declaration, steps: Steps, written: str) -> str | None:
        path = resolve(self._folder, written)
        found, meant = self._fs.entry(path), None
        if not is_inside(path, self._folder):
            cause = "it lies outside the plugin"
        elif not found.exists:
            cause = "patterns are not expanded" if "*" in written else "the plugin has no such file or folder"
        elif not is_inside(found.real, self._fs.identity(self._folder)):
            cause = "it is a link that leaves the plugin"
        elif steps[0] == "skills" and not found.is_folder:
            cause = "`skills` takes folders"
            if name_of(path) == SKILL_FILE and parent(path) == resolve(self._folder, written[: -len(SKILL_FILE)]):
                meant = written[: -len(SKILL_FILE)]
        else:
            return path
        message = f"Claude Code skips `{excerpt(written)}`: {cause}."
        self.issues.append(declared.issue(steps, message, meant, "Name the skill's folder"))
        return None
