"""How Claude Code reads a SKILL.md. It skips almost nothing: what it cannot read, it makes up from the body."""

from __future__ import annotations

import re
import unicodedata

from agentreads.agents.claude.frontmatter import Header, as_javascript, read_header
from agentreads.files.memo import cached_by_file
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import folder_name, unreadable_skill
from agentreads.model.skill import HIDE_KEY, Effect, Reading, SkillDefect, SkillDefectKind
from agentreads.model.usage import Usage
from agentreads.syntax.yaml_nodes import Items, Pairs, as_items
from agentreads.text.blanks import JS_SPACE
from agentreads.text.units import Unit, cut, measure

MAX_SIZE = 1_000_000
MAX_DESCRIPTION = 1536

_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")


@cached_by_file
def read(fs: Snapshot, path: str) -> Reading:
    source = fs.source(path)
    if source is None:
        return unreadable_skill(fs, path)
    size = Usage(source.size, MAX_SIZE)
    if size.is_over:
        return Reading(path, source, folder_name(path), defects=(SkillDefect(SkillDefectKind.TOO_LARGE, usage=size),))
    header = source.parsed(read_header)
    defects = _defects(header)
    full = description(source.text, header, "Skill")
    if (length := measure(full, Unit.UTF16)) > MAX_DESCRIPTION:
        usage = Usage(length, MAX_DESCRIPTION, Unit.UTF16)
        defects.append(SkillDefect(SkillDefectKind.LONG_DESCRIPTION, Effect.CUT, usage=usage))
    is_hidden = (as_javascript(header.fields.get(HIDE_KEY)) or "").lower() in ("true", "yes", "on", "1")
    taken = as_javascript(header.fields.get("description"))
    return Reading(path, source, folder_name(path), full, tuple(defects), taken, is_hidden, header.body_start)


def _defects(header: Header) -> list[SkillDefect]:
    if not header.body_start:
        return [SkillDefect(SkillDefectKind.NO_FRONTMATTER, Effect.NO_FIELDS)]
    if header.error:
        offset = header.inner.start + header.error.offset
        return [SkillDefect(SkillDefectKind.BAD_FRONTMATTER, Effect.NO_FIELDS, header.error.problem, offset)]
    written = header.fields.get("description")
    if isinstance(written, Items | Pairs):
        return [SkillDefect(SkillDefectKind.BAD_DESCRIPTION, Effect.STAND_IN, "is a list or a map, not text")]
    return [] if as_javascript(written) else [SkillDefect(SkillDefectKind.NO_DESCRIPTION, Effect.STAND_IN)]


def description(text: str, header: Header, default: str, suffix: str = "", given: str = "") -> str:
    """As it is listed, before the cut. `given` outranks the file's own."""
    result = (given or as_javascript(header.fields.get("description")) or _first_line(text, header) or default) + suffix
    when = header.fields.get("when_to_use")
    if when and (when_to_use := ",".join(as_javascript(part) or "" for part in as_items(when))):
        result += f" - {when_to_use}"
    if not result.isprintable():
        marked = "".join("\0" if _is_invisible(character) else character for character in result)
        result = re.sub("\0+", " ", marked)
    return result.replace("<", "&lt;").replace(">", "&gt;")


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in _INVISIBLE


def _first_line(text: str, header: Header) -> str:
    line = text[header.body_start :].lstrip(JS_SPACE).partition("\n")[0].rstrip(JS_SPACE)
    line = re.sub(r"^#+\s+", "", line)
    return cut(line, 97, Unit.UTF16) + "..." if measure(line, Unit.UTF16) > 100 else line
