"""What Claude Code tries on frontmatter that is not YAML: it quotes each value that holds a special character."""

from __future__ import annotations

import re
from itertools import accumulate

from agentreads.syntax.yaml_nodes import Items, Node, YamlError
from agentreads.syntax.yaml_reader import read_yaml

_ENTRY = r"([A-Za-z_-]+):\s+([^\r]+)"


def read_unrepaired(text: str) -> Node | YamlError:
    if "!" in text and (tag := re.search(r"(?m)^(?:[\w-]+:| *-)[ \t]+\[?(?=![*./_])", text)):
        return YamlError(tag.end(), "a value that starts with ! is a tag")
    return read_yaml(text)


def read_repaired(text: str) -> Node | None:
    """Lines that end in CRLF are left to a second, warier try."""
    parsed = read_unrepaired("\n".join(map(_repaired, text.split("\n"))))
    if isinstance(parsed, YamlError) and "\r\n" in text:
        lines = text.replace("\r\n", "\n").split("\n")
        last_lines = {line.partition(":")[0]: line for line in lines}
        entries = filter(None, map(_entry_to_quote, lines))
        if not any(_may_be_syntax(entry[2].strip()) or _is_overwritten(entry, last_lines) for entry in entries):
            parsed = read_unrepaired("\n".join(map(_repaired, lines)))
    return None if isinstance(parsed, YamlError) else parsed


def _repaired(line: str) -> str:
    if entry := _entry_to_quote(line):
        return entry[1] + ': "' + entry[2].replace("\\", "\\\\").replace('"', '\\"') + '"'
    content = line.lstrip("\t")
    return "  " * (len(line) - len(content)) + content


def _entry_to_quote(line: str) -> re.Match[str] | None:
    entry = re.fullmatch(_ENTRY, line)
    if not entry or not re.search(r"[{}\[\]*&#!|>%@`]|: ", value := entry[2]):
        return None
    if value[0] in "\"'":
        is_whole = re.fullmatch(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')(?:[ \t]++(?:#.*)?)?""", value)
        if value[0] == value[-1] or (is_whole and not isinstance(read_yaml(value), YamlError)):
            return None
    return None if value[0] == "[" and not value.startswith("[!*") and isinstance(read_yaml(value), Items) else entry


def _is_overwritten(entry: re.Match[str], last_lines: dict[str, str]) -> bool:
    return last_lines[entry[1]] != entry[0] and not isinstance(read_yaml(entry[0]), YamlError)


def _may_be_syntax(value: str) -> bool:
    """Whether the author could have meant more than text: a comment, an anchor, a block, the start of a collection."""
    if re.search(r"^[&!|>#]|^\*[\w-]+(?:\s|$)|\s#", value):
        return True
    if value[0] == "{":
        return all(accumulate((character == "{") - (character == "}") for character in value[:-1]))
    return value[0] in "\"'[" and value[-1] != value[0].replace("[", "]")
