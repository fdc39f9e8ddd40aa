"""How OpenCode reads a SKILL.md: as js-yaml 3.14 does, and once more after repairing values that hold a colon."""

from __future__ import annotations

import re

from agentreads.files.memo import cached_by_file
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import body_of, folder_name, unreadable_skill
from agentreads.model.skill import Effect, Reading, SkillDefect, SkillDefectKind
from agentreads.syntax.yaml_nodes import PLAIN, Items, Node, Pairs, Scalar, YamlError
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.blanks import JS_SPACE

_NOT_TEXT = (
    r"|~|null|Null|NULL|true|True|TRUE|false|False|FALSE|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
    r"|[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]+|\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?)(?<!_)"
    r"|(?:[-+]?(?:0|[1-9][\d_]*)(?:\.[\d_]*)?|\.[\d_]+)(?:[eE][-+]?\d+)?(?<!_)"
    r"|\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?"
)
_CLOSED = r"""(?m)^([\w-]+:[ \t]+(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+'|\[[^\]\n]*+\]))[ \t]*+(?=[^\s#:].*:\s)"""
_QUESTION_MARK = "\ue03f"  # PyYAML ends a plain value in brackets at a real one.


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    reading = Reading(path, source, folder_name(path))
    block = re.match(r"(?s)\ufeff?---(?!-)([^\n]*+)(.*?)(?:\n---\r?\n?|\Z)", source.text)
    language = block[1].strip(JS_SPACE) if block else ""
    if language.lower() in ("js", "javascript"):
        return reading._replace(
            defects=(SkillDefect(SkillDefectKind.BAD_FRONTMATTER, Effect.EXECUTED, "it is JavaScript", 0),)
        )
    if not block or (language.lower() not in ("", "yaml", "yml") and language != "json"):
        return reading._replace(defects=(SkillDefect(SkillDefectKind.NO_FRONTMATTER),))
    data = _parse(block[2])
    if isinstance(data, YamlError):
        can_repair = re.match(r"(?s)---\r?\n.*?\n---", source.text)
        repaired = _parse(re.sub(r"(?m)^([A-Za-z_]\w*+)[ \t]*+:(.*)", _as_block, block[2])) if can_repair else data
        if isinstance(repaired, YamlError):
            defect = SkillDefect(
                SkillDefectKind.BAD_FRONTMATTER, Effect.SKIPPED, data.problem, block.start(2) + data.offset
            )
            return reading._replace(defects=(defect,))
        data = repaired
    name, description = _field(data, "name"), _field(data, "description")
    defects = []
    if (title := _string(name)) is None:
        not_text = SkillDefect(SkillDefectKind.BAD_NAME, detail="text, so quote it")
        defects.append(not_text if _is_given(name) else SkillDefect(SkillDefectKind.NO_NAME))
    if (text := _string(description)) is None and _is_given(description):
        defects.append(SkillDefect(SkillDefectKind.BAD_DESCRIPTION, detail="is not text to YAML"))
    elif not text:
        defects.append(SkillDefect(SkillDefectKind.NO_DESCRIPTION, Effect.SKIPPED if text is None else Effect.STAND_IN))
    title = reading.name if title is None else title
    return Reading(path, source, title, text or "", tuple(defects), text, body_start=block.end())


def _as_block(line: re.Match[str]) -> str:
    value = line[2].strip(JS_SPACE)
    return f"{line[1]}: |-\n  {value}" if ":" in value and value[0] not in "\"'" else line[0]


def _parse(text: str) -> Node | YamlError:
    if tag := re.search(r"(?m)^[\w-]+:[ \t]+![^\s!]", text):
        return YamlError(tag.end(), "a value that starts with ! is a tag")
    text = re.sub(r"""(?m)^([\w-]+:[ \t]+)!!str +([\w.+-]+)(?=\r?$)""", r'\1"\2"', text) + "\n"
    data = read_yaml(text)
    if isinstance(data, YamlError) and not data.is_limit:
        # To js-yaml a tab is no indentation, and a key may follow a closing quote or bracket.
        lenient = re.sub(_CLOSED, "\\1\n", re.sub(r"(?m)^\t[ \t]*", "", text))
        second = read_yaml(re.sub(r"(?<=\S)\?", _QUESTION_MARK, lenient))
        data = data if isinstance(second, YamlError) else second
    return data if isinstance(data, YamlError) or not _repeats(data) else YamlError(1, "a key is given twice")


def _repeats(node: Node) -> bool:
    if isinstance(node, Pairs):
        return bool(set(node.repeated_keys()) - {"<<", ""}) or any(_repeats(value) for _, value in node.pairs)
    return isinstance(node, Items) and any(map(_repeats, node.items))


def _field(node: Node | None, key: str) -> Node | None:
    if isinstance(node, Pairs):
        return node.get(key) or _field(node.get("<<"), key)
    return None


def _is_given(node: Node | None) -> bool:
    return node is not None and not (isinstance(node, Scalar) and node.is_null)


def _string(node: Node | None) -> str | None:
    if not isinstance(node, Scalar) or (node.style == PLAIN and re.fullmatch(_NOT_TEXT, node.text[:200], re.A)):
        return None
    return node.text.replace(_QUESTION_MARK, "?")


def invoke(reading: Reading, arguments: str) -> str:
    return body_of(reading).strip(JS_SPACE)
