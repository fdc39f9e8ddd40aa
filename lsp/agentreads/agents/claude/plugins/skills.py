"""The commands and skills that plugins register, and their names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.claude.frontmatter import as_javascript, read_header
from agentreads.agents.claude.skill_file import description, read
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.skills import as_found, skill_files
from agentreads.model.plugin import NamedCommand, Plugin
from agentreads.model.skill import SKILL_FILE, Effect, Reading, Skill, SkillRoot, SkillStatus
from agentreads.syntax.yaml_nodes import Pairs, Scalar
from agentreads.text.units import Unit, measure

_MAX_COMMAND_DEPTH = 20
_MADE_UP = (Effect.NO_FIELDS, Effect.STAND_IN)  # Outside a plugin, the first line would stand in.


def plugin_skills(fs: Snapshot, plugins: tuple[Plugin, ...]) -> list[Skill]:
    """Commands come first. A skill's file loads once, even if two plugins hold it."""
    once: dict[str, Skill] = {}
    for plugin in plugins:
        for skill in _skills(fs, plugin):
            once.setdefault(fs.identity(skill.path or ""), skill)
    return [*(command for plugin in plugins for command in _commands(fs, plugin)), *once.values()]


@cached
def _skills(fs: Snapshot, plugin: Plugin) -> tuple[Skill, ...]:
    skills = []
    for folder in plugin.skill_folders:
        if fs.entry(path := child(folder, SKILL_FILE)).is_file:
            reading = read(fs, path)
            written = reading.source and as_javascript(reading.source.parsed(read_header).fields.get("name"))
            named = [((written or "").removeprefix(f"{plugin.name}:") or reading.name, reading)]
        else:
            readings = [read(fs, path) for path in skill_files(fs, folder, range(1, 2), enters=lambda _: True)]
            named = [(reading.name, reading) for reading in readings]
        skills += [_registered(plugin, folder, _plain(name), reading) for name, reading in named]
    return tuple(skills)


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", lambda found: "-" * measure(found[0], Unit.UTF16), name)


@cached
def _commands(fs: Snapshot, plugin: Plugin) -> tuple[Skill, ...]:
    once: dict[str, Skill] = {}
    for top in plugin.command_paths:
        for name, path in command_files(fs, top):
            if fs.entry(path).is_link and path != top:
                continue
            if (reading := read(fs, path)).source:
                once.setdefault(reading.source.path, _registered(plugin, top, name, reading, is_command=True))
    named = [
        _registered(plugin, plugin.folder, each.name, reading, each.description, is_command=True)
        for each in plugin.named_commands
        if (reading := _reading(fs, each)).source
    ]
    return (*once.values(), *named)


def command_files(fs: Snapshot, path: str, parts: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """With the name of each. The links among them are those that Claude Code passes over."""
    if not fs.entry(path).is_folder:
        if path.lower().endswith(".md"):
            yield ":".join((*parts[:-1], name_of(path).removesuffix(".md"))), path
        return
    names = fs.names(path)
    if own := next((name for name in names if name.lower() == "skill.md" and names[name] is Kind.FILE), None):
        yield ":".join(parts) or name_of(path), child(path, own)
    elif len(parts) < _MAX_COMMAND_DEPTH:
        for name in sorted(names):
            if names[name] is Kind.LINK and fs.entry(child(path, name)).is_folder:
                yield ":".join((*parts, name)), child(path, name)
            else:
                yield from command_files(fs, child(path, name), (*parts, name))


def _reading(fs: Snapshot, command: NamedCommand) -> Reading:
    if command.content is None:
        return read(fs, command.path)
    data = command.content.encode("utf-8", "replace")
    source = Source(command.path, data, len(data))
    return Reading(command.path, source, command.name, body_start=source.parsed(read_header).body_start, is_inline=True)


def _registered(
    plugin: Plugin, root: str, name: str, reading: Reading, given: str = "", *, is_command: bool = False
) -> Skill:
    """`given` is a description from the manifest."""
    skill = as_found(reading, SkillRoot(root))._replace(
        name=f"{plugin.name}:{name}", plugin=plugin, is_command=is_command
    )
    if reading.source is None or not skill.is_listed:
        return skill
    header = reading.source.parsed(read_header)
    if not (given or as_javascript(header.fields.get("description")) or _says_when(header.fields)):
        defects = tuple([d._replace(effect=Effect.UNLISTED) if d.effect in _MADE_UP else d for d in reading.defects])
        return skill._replace(status=SkillStatus.HIDDEN, reading=reading._replace(defects=defects), is_undescribed=True)
    default = "Plugin command" if is_command else "Plugin skill"
    return skill._replace(description=description(reading.source.text, header, default, given=given))


def _says_when(fields: Pairs) -> bool:
    when = fields.get("when_to_use")
    return bool(as_javascript(when)) if isinstance(when, Scalar) else when is not None
