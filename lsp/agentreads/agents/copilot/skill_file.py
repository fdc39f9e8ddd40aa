"""How Copilot CLI reads a SKILL.md or a command: strict YAML, with a type for each key that it knows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from agentreads.agents.copilot.frontmatter import read_fields
from agentreads.files.memo import cached_by_file
from agentreads.files.paths import name_of
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import body_of, folder_name, unreadable_skill
from agentreads.model.skill import HIDE_KEY, TOOLS_KEY, Effect, Reading, SkillDefect, SkillDefectKind
from agentreads.model.usage import Usage
from agentreads.syntax.yaml_nodes import Pairs, Scalar, YamlError, as_items, as_string
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import text_start
from agentreads.text.units import Unit, cut, measure

_MAX_SIZE = 1 << 20
_MAX_DESCRIPTION = 1024
_NAME = r"[A-Za-z0-9][A-Za-z0-9_.: -]{0,63}"
_NAME_IN_WORDS = "at most 64 ASCII letters, digits, spaces and `_.:-`, starting with a letter or a digit"
_OPENER = regex(r"\ufeff?---[ \t]*+\r?\n")
_REST = regex(r"((?:(?!---[ \t]*+\r?$).*+\n)*+)---[ \t]*+\r?$\n?", re.M)


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    return _read(fs, path, folder_name(path), is_command=False)


@cached_by_file
def read_command(fs: Snapshot, path: str) -> Reading:
    return _read(fs, path, name_of(path)[: -len(".md")], is_command=True)


def _read(fs: Snapshot, path: str, default_name: str, *, is_command: bool) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    text, usage = source.text, Usage(source.size, _MAX_SIZE)
    plain = Reading(path, source, default_name, size_limit=usage)
    if usage.is_over:
        return plain._replace(defects=(SkillDefect(SkillDefectKind.TOO_LARGE, usage=usage),))
    opener = _OPENER.match(text)
    block = opener and _REST.match(text, opener.end())
    if not block and (opener or not is_command):
        return plain._replace(defects=(SkillDefect(SkillDefectKind.NO_FRONTMATTER),))
    fields = read_fields(block[1]) if block else Pairs(())
    if isinstance(fields, YamlError):
        offset = fields.offset + (block.start() if block else 0)
        return plain._replace(
            defects=(SkillDefect(SkillDefectKind.BAD_FRONTMATTER, detail=fields.problem, offset=offset),)
        )
    body_start = block.end() if block else text_start(text)
    name = default_name if fields.get("name") is None else as_string(fields.get("name"))
    name = name and name.strip(JS_SPACE)
    defects = [*_description_defects(fields), *_field_defects(fields)]
    if not name or not re.fullmatch(_NAME, name):
        defects.append(
            SkillDefect(SkillDefectKind.BAD_NAME, detail="text in quotes" if name is None else _NAME_IN_WORDS)
        )
    taken, hidden = as_string(fields.get("description")), fields.get(HIDE_KEY)
    description = _from_body(text[body_start:]) if taken is None else taken
    is_hidden = isinstance(hidden, Scalar) and hidden.typed is True
    name = re.sub(" +", "-", name or default_name)
    return Reading(path, source, name, description, tuple(defects), taken, is_hidden, body_start, usage)


def _from_body(body: str) -> str:
    lines = (line.strip(JS_SPACE) for line in body.split("\n"))
    prose = (line for line in lines if line and not line.startswith("#"))
    return cut(" ".join(islice(prose, 3)), _MAX_DESCRIPTION, Unit.UTF16)


def _description_defects(fields: Pairs) -> Iterator[SkillDefect]:
    node = fields.get("description")
    text = as_string(node)
    if node is None or text == "":
        yield SkillDefect(SkillDefectKind.NO_DESCRIPTION, Effect.STAND_IN)
    elif isinstance(node, Scalar) and node.is_null:
        yield SkillDefect(SkillDefectKind.NO_DESCRIPTION)
    elif text is None:
        kind = "a number or a boolean" if isinstance(node, Scalar) else "a list or a map"
        yield SkillDefect(SkillDefectKind.BAD_DESCRIPTION, detail=f"is {kind}, not text")
    elif (usage := Usage(measure(text, Unit.UTF16), _MAX_DESCRIPTION, Unit.UTF16)).is_over:
        yield SkillDefect(SkillDefectKind.LONG_DESCRIPTION, usage=usage)


def _field_defects(fields: Pairs) -> Iterator[SkillDefect]:
    for key, node in fields.pairs:
        if key == "argument-hint":
            is_right = isinstance(node, Scalar) and isinstance(node.typed, str | None)
        elif key == TOOLS_KEY:
            is_right = None not in map(as_string, as_items(node))
        else:
            is_switch = key in ("user-invocable", HIDE_KEY)
            is_right = not is_switch or (isinstance(node, Scalar) and isinstance(node.typed, bool))
        if not is_right:
            yield SkillDefect(SkillDefectKind.BAD_FIELD, detail=key)


def invoke(reading: Reading, arguments: str) -> str:
    return body_of(reading)
