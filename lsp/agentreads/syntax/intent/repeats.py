"""Keys that are given twice."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.syntax.intent.entries import Entry
from agentreads.syntax.slips import Replacement, Slip, SlipKind
from agentreads.text.spans import Span


def repeated(entries: list[Entry], end: str) -> Iterator[tuple[Entry, tuple[Slip, Replacement]]]:
    """The last value counts, as it does for most agents. Another stays in the file as a comment."""
    by_key: dict[str, list[Entry]] = {}
    for entry in (entry for entry in entries if entry.key.written):
        by_key.setdefault(entry.key.name, []).append(entry)
    for key, same in by_key.items():
        kept = next((entry for entry in reversed(same) if entry.written.strip()), same[-1])
        for entry in (entry for entry in same if entry is not kept):
            slip = Slip(SlipKind.LAYOUT, same[-1].line.span, f"`{key}` is given twice", f"Remove the repeated `{key}`")
            lines = [entry.line, *entry.below]
            left = list(entry.value.comments)
            if entry.value.text not in ("", kept.value.text):
                slip = slip._replace(remedy=f"Keep the last `{key}`", doubt="the earlier one becomes a comment")
                left = [f"# {line.text}".rstrip() for line in lines]
            span = Span(entry.line.start, lines[-1].next)
            yield entry, (slip, Replacement(span, "".join(line + end for line in left)))
