"""Which plugins load at a launch: those named to it, those that settings enable, and those among the skills."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.plugins import AMONG_SKILLS, MANIFEST, MARKETPLACE, OWN_FOLDER
from agentreads.agents.claude.settings import Settings, home_folder, is_accepted
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.model.plugin import INLINE, Plugin
from agentreads.text.spans import Span
from agentreads.text.wording import excerpt, listed


def enabled_plugins(fs: Snapshot, launch: Launch, settings: Settings) -> tuple[Plugin, ...]:
    own, cwd = home_folder(launch.host), launch.cwd
    among_skills = _among_skills(fs, own) if own else ()
    local = _among_skills(fs, child(cwd, ".claude")) if fs.present(cwd, (".claude",)) else ()
    if not (launch.plugins or among_skills or local or settings.marketplaces):
        return ()
    is_trusted = _is_trusted(fs, launch)
    if is_trusted:
        among_skills += local
    return _plugins(fs, launch.host, settings, launch.plugins, among_skills, is_trusted)


def _is_trusted(fs: Snapshot, launch: Launch) -> bool:
    if launch.trust is not Trust.AS_CONFIGURED:
        return launch.trust is Trust.GRANTED
    return is_accepted(fs, launch.host, repository_root(fs, launch.cwd) or launch.cwd, "hasTrustDialogAccepted")


def why_not_loaded(
    fs: Snapshot, launch: Launch, settings: Settings, loaded: tuple[Plugin, ...]
) -> tuple[LoaderIssue, ...]:
    """Whoever names a plugin, or enables one, wants to know why it gives nothing. `check` names none, and trusts."""
    issues = [issue for folder in launch.plugins for issue in _of_named(fs, folder, settings, loaded)]
    if launch.trust is not Trust.GRANTED:
        for plugin in enabled_plugins(fs, launch._replace(trust=Trust.GRANTED), settings):
            if all(each.name != plugin.name for each in loaded):
                issues.append(_issue(plugin.folder, "Claude Code loads this plugin only once the project is trusted."))
    return tuple(issues)


def _of_named(fs: Snapshot, folder: str, settings: Settings, loaded: tuple[Plugin, ...]) -> Iterator[LoaderIssue]:
    from agentreads.agents.claude.plugins.assembly import assemble

    plugin, issues = assemble(fs, folder)
    yield from issues
    if plugin is None:
        return
    if all(each.folder != folder for each in loaded):
        yield _issue(folder, f"Claude Code does not load this plugin: {_hindrance(plugin, settings, loaded)}.")
    elif plugin.is_empty:
        is_marketplace = fs.entry(child(folder, MARKETPLACE)).is_file
        advice = " It is a marketplace: name the folder of one of its plugins." if is_marketplace else ""
        yield _issue(folder, f"Claude Code finds no skill, command or subagent in this folder.{advice}")


def _hindrance(plugin: Plugin, settings: Settings, loaded: tuple[Plugin, ...]) -> str:
    switch = dict(settings.plugin_switches).get(f"{plugin.name}@{plugin.origin}")
    if switch is False:
        return "`enabledPlugins` turns it off"
    if not (switch or plugin.is_on_by_default):
        return "`defaultEnabled` is false"
    absent = [f"`{excerpt(name)}`" for name in plugin.dependencies if all(each.name != name for each in loaded)]
    return f"it depends on {listed(absent)}, which must be loaded too"


def _issue(folder: str, message: str) -> LoaderIssue:
    return LoaderIssue(LoaderIssueKind.PLUGIN, folder, Span(0, 0), message)


@cached
def _among_skills(fs: Snapshot, own: str) -> tuple[str, ...]:
    root = child(own, "skills")
    folders = [child(root, name) for name in sorted(fs.names(root))]
    return tuple([f for f in folders if fs.present(f, (OWN_FOLDER,)) and fs.entry(child(f, MANIFEST)).is_file])


@cached
def _plugins(
    fs: Snapshot,
    host: Host,
    settings: Settings,
    named: tuple[str, ...],
    among_skills: tuple[str, ...],
    is_trusted: bool,
) -> tuple[Plugin, ...]:
    from agentreads.agents.claude.plugins.assembly import assemble

    switches = dict(settings.plugin_switches)

    def switched_on(folders: tuple[str, ...], origin: str) -> list[Plugin]:
        plugins = filter(None, (assemble(fs, folder, None, origin).plugin for folder in folders))
        return [each for each in plugins if switches.get(f"{each.name}@{origin}", each.is_on_by_default)]

    plugins = switched_on(named, INLINE)
    known = {each.name: each.folder for each in settings.marketplaces if is_trusted or not each.needs_trust}
    for later in (_from_marketplaces(fs, host, known, switches), switched_on(among_skills, AMONG_SKILLS)):
        taken = {plugin.name for plugin in plugins}
        plugins += [plugin for plugin in later if plugin.name not in taken]
    return _with_dependencies(plugins)


def _with_dependencies(plugins: list[Plugin]) -> tuple[Plugin, ...]:
    while True:
        names = {plugin.name for plugin in plugins}
        kept = [plugin for plugin in plugins if names.issuperset(plugin.dependencies)]
        if len(kept) == len(plugins):
            return tuple(kept)
        plugins = kept


def _from_marketplaces(
    fs: Snapshot, host: Host, folders: dict[str, str], switches: dict[str, bool]
) -> Iterator[Plugin]:
    from agentreads.agents.claude.plugins.assembly import assemble
    from agentreads.agents.claude.plugins.marketplace import read_marketplace

    for key, is_on in switches.items():
        name, _, marketplace = key.rpartition("@")
        folder = folders.get(marketplace)
        if is_on and folder and (host.home or not host.ceiling or is_inside(folder, host.ceiling)):
            offers = [offer for offer in read_marketplace(fs, folder).offers if offer.marketplace == marketplace]
            offer = next((offer for offer in offers if offer.declared.data["name"] == name), None)
            if offer and (plugin := assemble(fs, offer.folder, offer).plugin):
                yield plugin
