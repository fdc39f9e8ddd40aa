"""Fixes that bring a file to an agent which does not look for it: an import, a symbolic link or a setting."""

from __future__ import annotations

import re

from agentreads.authoring.file_names import COMMON_NAME, own_name, with_article
from agentreads.authoring.import_paths import spelling
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative
from agentreads.files.portable_names import twins
from agentreads.files.repository import git_sees, searched_folders
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.files.splice import is_editable
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Format
from agentreads.model.finding import Fix, NewFile, NewLink
from agentreads.rules.files.setting_edits import into_json, into_toml, json_member, toml_line
from agentreads.rules.rule import Context, Site
from agentreads.text.spans import BOM, Edit, Span, insertion, line_ending, text_start


def bridges(context: Context, folder: str, source: Source) -> tuple[Fix, ...]:
    """For a folder that has no file of the agent's own. Any of them will do, and the most portable comes first."""
    agent, own = context.agent, child(folder, own_name(context.agent))
    names = (name_of(own), name_of(source.path))
    # An agent that reads both names gets an import twice, and sees through a link.
    rivals = (other for other in context.site.known if other.needs_use and other.importing)
    is_doubled = any(name_of(own) in other.context_names and names[1] in other.context_names for other in rivals)
    imports = new_import(context, own, source)
    if imports and not is_doubled:
        return imports
    ways = (*new_link(context, own, source.path, f"Link {names[0]} to {relative(source.path, folder)}"), *imports)
    if names[0] == COMMON_NAME and parent(source.path) == folder and not is_doubled:
        ways += _moved_text(context, own, source)
    return ways + (_new_setting(context, names[1]) if agent.naming and parent(source.path) == folder else ())


def links_from(context: Context, folder: str, source: Source) -> tuple[Fix, ...]:
    """For launches below the folder, where an import needs approval. The link hides the namesakes below as well."""
    return _links_from(*context, folder, source)


@cached
def _links_from(fs: Snapshot, site: Site, agent: Agent, folder: str, source: Source) -> tuple[Fix, ...]:
    context = Context(fs, site, agent)
    name, own = name_of(source.path), own_name(context.agent)
    title = f"Link {own} to {relative(source.path, folder)}"
    first = new_link(context, child(folder, own), source.path, title)
    if not first:
        return ()
    holders = _holders(context.fs, context.site.root, folder, name)
    below = [fix for each in holders for fix in new_link(context, child(each, own), child(each, name), title)]
    links = tuple(dict.fromkeys(link for fix in (*first, *below) for link in fix.links))
    return (Fix(f"{title}, in {len(links):,} folders" if links[1:] else title, False, links=links),)


@cached
def _holders(fs: Snapshot, root: str, top: str, name: str) -> list[str]:
    """The repository's folders, from `top` down, that have a file of this name."""
    found, pending = [], [top]
    while pending:
        names = fs.names(folder := pending.pop())
        if folder == root or ".git" not in names:
            if names.get(name) in (Kind.FILE, Kind.LINK):
                found.append(folder)
            pending += [child(folder, each) for each in searched_folders(fs, root, folder)]
    return sorted(found)


def is_free(context: Context, path: str) -> bool:
    """Whether a new entry fits here on every system, and would reach other clones."""
    fs, root = context.fs, context.site.root
    if not is_inside(fs.place(path), root):
        return False
    for step in chain(root, path)[1:]:
        entry = fs.entry(step)
        if not entry.is_folder or step == path:
            is_taken = entry.exists or entry.is_link or twins(fs, step)
            return not is_taken and git_sees(fs, root, fs.place(path))
    return False


def new_link(context: Context, path: str, target: str, title: str) -> tuple[Fix, ...]:
    if not is_free(context, path) or not git_sees(context.fs, context.site.root, target):
        return ()
    place = context.fs.place(path)
    return (Fix(title, False, links=(NewLink(place, relative(target, parent(place))),), has_equals=True),)


def new_import(context: Context, path: str, source: Source) -> tuple[Fix, ...]:
    written = context.agent.importing and spelling(source.path, parent(path))
    if not written or not is_free(context, path) or not git_sees(context.fs, context.site.root, source.path):
        return ()
    new = NewFile(context.fs.place(path), f"@{written}{line_ending(source.text)}")
    title = f"Create {with_article(name_of(path))} that imports {written}"
    return (Fix(title, False, creates=(new,), has_equals=True),)


def added_import(context: Context, importer: Source, source: Source) -> tuple[Fix, ...]:
    importing, text = context.agent.importing, importer.text
    written = spelling(source.path, parent(importer.path))
    if not importing or not written or not is_editable(importer):
        return ()
    end = line_ending(text)
    gap = "" if not text.removeprefix(BOM).strip() else end if text.endswith("\n") else end * 2
    added = f"{' ' if text == BOM else gap}@{written}{end}"  # Right after a BOM, some agents see no import.
    if not any(token.span.start >= len(text) for token in importing.scan(text + added)):
        return ()
    edit = insertion(importer.path, len(text), added)
    return (Fix(f"Import this file from {context.short(importer.path)}", False, (edit,), stands_alone=True),)


def _moved_text(context: Context, path: str, source: Source) -> tuple[Fix, ...]:
    """For an agent with no imports: it gets the text itself, and the others import that."""
    text, name = source.text, name_of(path)
    is_imported = any(other.importing and own_name(other) == name_of(source.path) for other in context.site.known)
    if not is_imported or not is_free(context, path) or text.encode("utf-8", "replace") != source.data:
        return ()
    start = text_start(text)
    edit = Edit(source.path, Span(start, len(text)), f"@{name}{line_ending(text)}")
    new = NewFile(context.fs.place(path), text[start:])
    return (Fix(f"Move the text to {name}, and import it", False, (edit,), creates=(new,), has_equals=True),)


def _new_setting(context: Context, name: str) -> tuple[Fix, ...]:
    """Not where the setting has a value: that was someone's choice."""
    naming = context.agent.naming
    if naming is None or not re.fullmatch(r"[\w.-]+", name):
        return ()
    path = child(context.site.root, naming.file)
    title = f"Name {name} in {naming.file}, for when the project is trusted"
    is_toml = any(pattern.glob == naming.file and pattern.format is Format.TOML for pattern in context.agent.files)
    source = context.fs.source(path)
    if source is None:
        text = toml_line(naming.keys, name, "\n") if is_toml else f"{{\n  {json_member(naming.keys, name)}\n}}\n"
        new = NewFile(context.fs.place(path), text)
        return (Fix(title, False, creates=(new,), has_equals=True),) if is_free(context, path) else ()
    is_open = is_editable(source) and naming.keys[-1] not in source.text
    edit = (into_toml if is_toml else into_json)(source, naming.keys, name) if is_open else None
    return (Fix(title, False, (edit,), stands_alone=True, has_equals=True),) if edit else ()
