"""A skill's frontmatter as its author meant it, with each slip in typing it, and the changes that correct them all."""

from __future__ import annotations

from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.syntax.intent.block import find_block
from agentreads.syntax.intent.corrections import corrections
from agentreads.syntax.intent.entries import Entry, read_entries
from agentreads.syntax.slips import Repair, Replacement
from agentreads.syntax.yaml_nodes import Pairs, YamlError
from agentreads.text.spans import Edit, Span, apply_edits, line_ending, text_start


class MeantFrontmatter(NamedTuple):
    entries: tuple[Entry, ...]
    comments: tuple[str, ...]  # Those between the entries.
    body: str
    is_valid: bool  # As it stands, it is a map in YAML, at the top of the file.
    repair: Repair


def read_intent(text: str) -> MeantFrontmatter:
    written = Frontmatter(text)
    parsed = written.yaml
    is_valid = written.placement is Placement.TOP and isinstance(parsed, Pairs)
    block = None if isinstance(parsed, YamlError) and parsed.is_limit else find_block(written, is_valid=is_valid)
    if block is None:
        return MeantFrontmatter((), (), text[text_start(text) :], False, Repair())
    entries, comments = read_entries(block.lines)
    is_exotic = is_valid and any(not entry.key.written for entry in entries)  # Such as one map in braces.
    slips, changes = list(block.slips), list(block.changes)
    if block.stays and not is_exotic:
        own_slips, own_changes = corrections(text, entries, line_ending(text), is_valid=is_valid)
        slips += own_slips
        changes += (_narrowed(text, change) for change in own_changes)
    corrected = apply_edits(text, (Edit("", *change) for change in changes))
    repair = Repair(tuple(slips), tuple(changes), corrected)
    return MeantFrontmatter(tuple(entries), tuple(comments), block.body, is_valid, repair)


def _narrowed(text: str, change: Replacement) -> Replacement:
    """Without the start that stays as it is, so that an editor's cursor stays too."""
    (start, end), new = change
    same = 0
    while same < min(end - start, len(new)) and text[start + same] == new[same] != "\r":
        same += 1
    return Replacement(Span(start + same, end), new[same:])
