"""How Codex reads a SKILL.md: YAML, with one try at repairing it."""

from __future__ import annotations

import re

from agentreads.files.memo import cached_by_file
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import folder_name, unreadable_skill
from agentreads.model.skill import Reading, SkillDefect, SkillDefectKind
from agentreads.syntax.yaml_nodes import Node, Pairs, Scalar, YamlError
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.blanks import collapse
from agentreads.text.regex import regex

MAX_NAME = 64

_FRONTMATTER = regex(r"[^\S\n]*+---[^\S\n]*+\n((?:(?![^\S\n]*+---[^\S\n]*+$).*+\n)++)[^\S\n]*+---.*\n?", re.M)


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    folder = folder_name(source.path)
    if fs.entry(path).is_link:
        return Reading(path, source, folder_name(path), defects=(SkillDefect(SkillDefectKind.SYMLINK),))
    found = _FRONTMATTER.match(source.text)
    if not source.is_utf8 or not found:
        kind = SkillDefectKind.NO_FRONTMATTER if source.is_utf8 else SkillDefectKind.NOT_UTF8
        return Reading(path, source, folder, defects=(SkillDefect(kind),))
    fields = _fields(found[1], found.start(1))
    if isinstance(fields, SkillDefect):
        fields_after_repair = _fields(_repaired(found[1]), found.start(1))
        if isinstance(fields_after_repair, SkillDefect):
            return Reading(path, source, folder, defects=(fields,))
        fields = fields_after_repair
    name, description = _text(fields.get("name")) or folder, _text(fields.get("description"))
    defects = [] if description else [SkillDefect(SkillDefectKind.NO_DESCRIPTION)]
    if len(name) > MAX_NAME:
        defects.append(SkillDefect(SkillDefectKind.BAD_NAME, detail=f"at most {MAX_NAME} characters"))
    return Reading(path, source, name, description, tuple(defects), description, body_start=found.end())


def _fields(text: str, start: int) -> Pairs | SkillDefect:
    parsed = read_yaml(text)
    if isinstance(parsed, YamlError):
        return SkillDefect(SkillDefectKind.BAD_FRONTMATTER, detail=parsed.problem, offset=start + parsed.offset)
    if isinstance(parsed, Scalar) and parsed.is_null:
        return Pairs(())
    if not isinstance(parsed, Pairs):
        return SkillDefect(SkillDefectKind.BAD_FRONTMATTER, detail="it is not a map of keys", offset=start)

    def at(key: str, detail: str) -> SkillDefect:
        return SkillDefect(SkillDefectKind.BAD_FRONTMATTER, detail=detail, offset=start + text.rfind(f"\n{key}:") + 1)

    for key in parsed.repeated_keys():
        if key in ("name", "description", "metadata"):
            return at(key, f"`{key}` is given twice")
    if not isinstance(parsed.get("description"), Scalar | None):
        return SkillDefect(SkillDefectKind.BAD_DESCRIPTION, detail="is a list or a map, not text")
    if not isinstance(parsed.get("name"), Scalar | None):
        return SkillDefect(SkillDefectKind.BAD_NAME, detail="text, not a list or a map")
    metadata = parsed.get("metadata")
    if not isinstance(metadata, Pairs | None) and metadata != ("", ""):
        return at("metadata", "`metadata` must be a map")
    return parsed


def _text(node: Node | None) -> str:
    return collapse(node.text) if isinstance(node, Scalar) and not node.is_null else ""


def _repaired(text: str) -> str:
    lines = text.split("\n")
    block_indentation = None
    for index, line in enumerate(lines):
        indentation = len(line) - len(line.lstrip())
        if block_indentation is not None and (not line.strip() or indentation > block_indentation):
            continue
        block_indentation = None
        key, colon, rest = line.partition(":")
        if not (colon and key.strip() and rest[:1].isspace()):
            continue
        value = re.split(r"(?:^|\s)#", rest.strip(), maxsplit=1)[0].rstrip()
        if value.startswith(("|", ">")):
            block_indentation = indentation
        elif value and value[0] not in "'\"" and _needs_quotes(value):
            lines[index] = key + ": '" + value.replace("'", "''") + "'"
    return "\n".join(lines)


def _needs_quotes(value: str) -> bool:
    return bool(re.search(r":\s", value)) or (value[0] in "[{@`" and isinstance(read_yaml(value), YamlError))


def invoke(reading: Reading, arguments: str) -> str:
    text = reading.source.text if reading.source else ""
    return f"<skill>\n<name>{reading.name}</name>\n<path>{reading.path}</path>\n{text}\n</skill>"
