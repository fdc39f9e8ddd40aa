"""`marketplace.json`: the plugins that a folder offers. Those from elsewhere on the network are not ours to judge."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.plugins import MARKETPLACE
from agentreads.agents.claude.plugins.assembly import Offer
from agentreads.agents.claude.plugins.declaration import (
    DROPS_PLUGIN,
    SWITCH,
    TEXT,
    Declaration,
    Types,
    read_declaration,
    rejections,
    without_dot,
    wrong_types,
)
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import child, is_inside, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.load import LoaderIssue
from agentreads.records import NamedTuple
from agentreads.syntax.data import is_text_list, lookup
from agentreads.text.wording import excerpt

_DROPS_ALL = "Claude Code loads no plugin of this marketplace"
_TEXTS = ("a list of strings", is_text_list)
_ENTRY_TYPES: Types = {  # In plugin.json, Claude Code overlooks the same slips.
    **dict.fromkeys(("description", "category", "repository"), TEXT),
    **dict.fromkeys(("keywords", "tags"), _TEXTS),
    "author": ("an object with a `name`", lambda value: isinstance(lookup(value, "name"), str)),
    "homepage": ("a URL", lambda value: isinstance(value, str) and ":" in value),
    "strict": SWITCH,
}


@by_identity
class Marketplace(NamedTuple):
    offers: tuple[Offer, ...] = ()
    issues: tuple[LoaderIssue, ...] = ()


_NONE = Marketplace()


@cached
def read_marketplace(fs: Snapshot, folder: str) -> Marketplace:
    top = read_declaration(fs, child(folder, MARKETPLACE), _DROPS_ALL)
    if not isinstance(top, Declaration):
        return Marketplace((), (top,)) if top else _NONE
    if issues := list(_lacking(top)):
        return Marketplace((), tuple(issues))
    offers = []
    for steps, data in top.values("plugins"):
        if not isinstance(data, dict):
            issues.append(
                top.issue(steps, "Claude Code skips this entry: it must be an object with `name` and `source`.")
            )
            continue
        entry = Declaration(top.source, data, steps)
        source = _source(fs, folder, entry, lookup(top.data, "metadata", "pluginRoot"))
        own = [source] if isinstance(source, LoaderIssue) else []
        own += rejections(fs, entry, source if isinstance(source, str) else None)
        own += wrong_types(entry, _ENTRY_TYPES)
        if isinstance(source, str) and not own:
            offers.append(Offer(entry, source, top.data["name"], source == folder))
        issues += own
    return Marketplace(tuple(offers), tuple(issues))


def _lacking(top: Declaration) -> Iterator[LoaderIssue]:
    if not (isinstance(name := top.data.get("name"), str) and name):
        yield top.issue(("name",), f"{_DROPS_ALL}: it needs a `name`, as a string.")
    if not isinstance(lookup(top.data, "owner", "name"), str):
        yield top.issue(("owner",), f'{_DROPS_ALL}: it needs an `owner`, as an object: {{"name": …}}.')
    if not isinstance(top.data.get("plugins"), list):
        yield top.issue(("plugins",), f"{_DROPS_ALL}: it needs `plugins`, as a list.")


def _source(fs: Snapshot, folder: str, entry: Declaration, plugin_root: object) -> str | LoaderIssue | None:
    """The plugin's folder. None if it is fetched from elsewhere."""
    written = entry.data.get("source")
    if isinstance(written, dict):
        return None
    if not isinstance(written, str):
        return entry.issue(("source",), f"{DROPS_PLUGIN}: its entry needs a `source`.")
    if written == "." or written.startswith("./"):
        path = resolve(folder, written)
    elif isinstance(plugin_root, str) and written and "/" not in written:
        path = resolve(resolve(folder, plugin_root), written)
    else:
        return without_dot(fs, entry, folder, ("source",), written, DROPS_PLUGIN)
    if not is_inside(path, folder):
        return entry.issue(("source",), f"{DROPS_PLUGIN}: `{excerpt(written)}` lies outside the marketplace.")
    if not fs.entry(path).is_folder:
        advice = " `pluginRoot` applies only to a bare name." if plugin_root and written.startswith("./") else ""
        return entry.issue(("source",), f"{DROPS_PLUGIN}: there is no folder `{excerpt(written)}`.{advice}")
    return path
