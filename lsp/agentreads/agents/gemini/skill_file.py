"""How Gemini CLI reads a SKILL.md: YAML if that gives two strings, else line by line."""

from __future__ import annotations

import re

from agentreads.agents.gemini.prompt import in_system_prompt
from agentreads.files.memo import cached_by_file
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import body_of, folder_name, unreadable_skill
from agentreads.model.skill import Effect, Reading, SkillDefect, SkillDefectKind
from agentreads.syntax.frontmatter import unquoted
from agentreads.syntax.yaml_nodes import PLAIN, Node, Pairs, Scalar
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex

_FRONTMATTER = regex(r"\ufeff?---[ \t]*+\r?\n((?:(?!---[ \t]*+\r?$).*+\n)++)---.*\n?", re.M)
_UNSAFE_IN_NAME = str.maketrans(dict.fromkeys(':\\/<>*?"|', "-"))


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    is_utf16 = not source.is_utf8 and source.is_utf16
    found = _FRONTMATTER.match(source.data.decode("utf-16", "replace") if is_utf16 else source.text)
    if not found:
        return Reading(path, source, folder_name(path), defects=(SkillDefect(SkillDefectKind.NO_FRONTMATTER),))
    name, description = _as_yaml(found[1]) or _by_lines(found[1])
    defects = [SkillDefect(SkillDefectKind.NO_NAME)] if name is None else []
    if not description:
        defects.append(
            SkillDefect(SkillDefectKind.NO_DESCRIPTION, Effect.SKIPPED if description is None else Effect.STAND_IN)
        )
    name = folder_name(path) if name is None else name.translate(_UNSAFE_IN_NAME)
    listed = in_system_prompt(description or "")
    return Reading(path, source, name, listed, tuple(defects), description, body_start=found.end())


def _as_yaml(text: str) -> tuple[str, str] | None:
    if "!" in text and re.search(r"(?m)^[\w-]+:[ \t]+![^\s!]", text):
        return None  # An unknown tag is an error.
    parsed = read_yaml(text)
    if not isinstance(parsed, Pairs) or parsed.repeated_keys():
        return None
    name, description = _string(parsed.get("name")), _string(parsed.get("description"))
    return None if name is None or description is None else (name, description)


def _string(node: Node | None) -> str | None:
    if not isinstance(node, Scalar) or not isinstance(node.typed, str):
        return None
    is_date = node.style == PLAIN and node.text[0].isdigit() and re.fullmatch(r"\d{4}-\d\d-\d\d", node.text)
    return None if is_date else node.text


def _by_lines(text: str) -> tuple[str | None, str | None]:
    name = None
    parts: list[str] | None = None
    indentation = None  # Of the description's key, while its value goes on.
    for line in text.split("\n"):
        content = line.strip(JS_SPACE)
        depth = len(line) - len(line.lstrip(JS_SPACE))
        if key := re.match(r"(?i)(name|description)[ \t]*:(.*)", content, re.S):
            value = key[2].strip(JS_SPACE)
            if key[1].lower() == "name":
                name, indentation = unquoted(value), None
            else:
                parts, indentation = [] if re.fullmatch(r"(?:[|>][+-]?)?", value) else [value], depth
        elif parts is not None and indentation is not None:
            is_next_key = depth <= indentation and re.match(r"[A-Za-z0-9_-]+[ \t]*:", content)
            if not content or content.startswith("#") or is_next_key:
                indentation = None
            else:
                parts.append(content)
    return name, None if parts is None else unquoted(" ".join(parts))


def invoke(reading: Reading, arguments: str) -> str:
    return body_of(reading).strip(JS_SPACE)
