"""Slips in typing a rule's frontmatter that cost it the scope that its author meant."""

from __future__ import annotations

import re

from agentreads.agents.claude.frontmatter import Header, read_header
from agentreads.agents.claude.scope_list import as_list, has_prose, patterns_in
from agentreads.files.source import Source
from agentreads.model.finding import Fix
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.syntax.intent import read_intent
from agentreads.syntax.intent.entries import Entry
from agentreads.syntax.slips import Replacement, SlipKind
from agentreads.text.agreement import WHO, S
from agentreads.text.secrets import redact
from agentreads.text.spans import Edit, apply_edits, line_ending
from agentreads.text.wording import excerpt


def slipped_scope(source: Source, header: Header) -> tuple[LoaderIssue, ...]:
    text, intent = source.text, source.parsed(read_intent)
    paths = next((entry for entry in reversed(intent.entries) if entry.key.name == "paths"), None)
    slips = intent.repair.slips
    if paths is None or not slips or _is_example(source) or not _holds_patterns(paths):
        return ()
    edits = tuple(Edit(source.path, *_for_patterns(text, paths, change)) for change in intent.repair.changes)
    scope = read_header(apply_edits(text, edits)).scope
    if not scope or scope == header.scope:
        return ()
    slip = intent.repair.main_slip
    problem = excerpt(redact(slip.problem), 160)
    cause = problem if slip.kind is SlipKind.BLOCK else f"The frontmatter has a mistake: {problem}"
    effect = f"get{S} other patterns than were meant" if header.scope else f"load{S} this rule in every session"
    # The value of `paths` is written as a list, whatever would become of another field's.
    doubts = (each.doubt for each in slips if each.kind is not SlipKind.VALUE or not paths.span.holds(each.span.start))
    doubt = excerpt("; ".join(dict.fromkeys(filter(None, doubts))), 200)
    fix = Fix(f"Correct the scope ({doubt})" if doubt else "Correct the scope", not doubt, edits)
    kind = LoaderIssueKind.NEVER_ON if header.scope else LoaderIssueKind.ALWAYS_ON
    return (LoaderIssue(kind, source.path, slip.span, f"{cause}, so {WHO} {effect}.", fix=fix),)


def _is_example(source: Source) -> bool:
    """In a code block, or below more than a title."""
    written = source.parsed(Frontmatter)
    above = source.text[: written.span.start] if written.placement is Placement.LATE else ""
    is_below_text = re.sub(r"(?m)^\ufeff?(?:#.*|<!--.*-->)", "", above).strip("\ufeff \t\r\n")
    return bool(is_below_text or re.match(r"[\ufeff\s]*(?:```|~~~)", source.text))


def _holds_patterns(paths: Entry) -> bool:
    """A sentence may start with the word too."""
    patterns = patterns_in(paths.written)[0]
    return not has_prose(patterns) and any(re.search(r"[*/]|\.\w", each) for each in patterns)


def _for_patterns(text: str, paths: Entry, change: Replacement) -> Replacement:
    is_own = paths.span.start <= change.span.start and change.span.end == paths.span.end and "---" not in change.text
    if not is_own:
        return change
    patterns, comments = patterns_in(paths.written)
    return Replacement(paths.span, as_list(patterns, comments, line_ending(text)))
