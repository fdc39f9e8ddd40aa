"""How Cursor reads a SKILL.md: as YAML, with no repair. After an error the skill stays, with no description."""

from __future__ import annotations

import re

from agentreads.agents.cursor import MAX_DESCRIPTION
from agentreads.agents.cursor.reader import decoded
from agentreads.files.memo import cached_by_file
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import folder_name, unreadable_skill
from agentreads.model.skill import HIDE_KEY, Effect, Reading, SkillDefect, SkillDefectKind
from agentreads.model.usage import Usage
from agentreads.syntax.yaml_nodes import Items, Node, Pairs, Scalar, YamlError
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.regex import regex
from agentreads.text.units import Unit, cut, measure

_FRONTMATTER = regex(r"\ufeff?---[ \t]*+(?:yaml|json)?[ \t]*+\r?\n((?:(?!---).*+(?:\n|\Z))*+)(?:---.*+\n?)?")


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    fields, body_start = _frontmatter(decoded(source))
    reading = Reading(path, source, folder_name(path), body_start=body_start)
    if isinstance(fields, SkillDefect):
        return reading._replace(defects=(fields,))
    reading = reading._replace(is_hidden=is_true(fields.get(HIDE_KEY)))
    node = fields.get("description")
    if not isinstance(node, Scalar) or not isinstance(node.typed, str) or not node.text.strip():
        return reading._replace(defects=(SkillDefect(SkillDefectKind.NO_DESCRIPTION, Effect.STAND_IN),))
    usage = Usage(measure(node.text, Unit.UTF16), MAX_DESCRIPTION, Unit.UTF16)
    defects = (SkillDefect(SkillDefectKind.LONG_DESCRIPTION, Effect.CUT, usage=usage),) if usage.is_over else ()
    return reading._replace(description=cut(node.text, MAX_DESCRIPTION, Unit.UTF16), defects=defects, taken=node.text)


def _frontmatter(text: str) -> tuple[Pairs | SkillDefect, int]:
    """With where the body starts."""
    found = _FRONTMATTER.match(text)
    if not found:
        return SkillDefect(SkillDefectKind.NO_FRONTMATTER, Effect.STAND_IN), 0
    parsed = read_yaml(found[1])
    if isinstance(parsed, YamlError) and "\n\t" in found[1]:  # Its parser takes such a key for a top-level one.
        parsed = read_yaml(re.sub(r"(?m)^\t+", "", found[1]))
    if isinstance(parsed, Pairs) and (repeated := parsed.repeated_keys()):
        parsed = YamlError(found[1].rfind(f"\n{repeated[0]}:") + 1, f"`{repeated[0]}` is given twice")
    if isinstance(parsed, YamlError):
        offset = found.start(1) + parsed.offset
        return SkillDefect(SkillDefectKind.BAD_FRONTMATTER, Effect.STAND_IN, parsed.problem, offset), 0
    return parsed if isinstance(parsed, Pairs) else Pairs(()), found.end()


def fields_of(reading: Reading) -> Pairs:
    fields = _frontmatter(decoded(reading.source))[0] if reading.source else None
    return fields if isinstance(fields, Pairs) else Pairs(())


def is_true(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.typed is True


def strings(node: Node | None) -> list[str]:
    """Of a list, or of a string that is cut at commas."""
    if isinstance(node, Items):
        texts = [item.text for item in node.items if isinstance(item, Scalar)]
    else:
        texts = node.text.split(",") if isinstance(node, Scalar) and isinstance(node.typed, str) else []
    return [text.strip() for text in texts if text.strip()]


def invoke(reading: Reading, arguments: str) -> str:
    return decoded(reading.source) if reading.source else ""
