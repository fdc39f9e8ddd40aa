"""The differences as a comment on a pull request."""

from __future__ import annotations

import re

from agentreads.cli.diff.changes import Comparison
from agentreads.cli.diff.phrases import sections, unchanged
from agentreads.cli.output import inert
from agentreads.text.wording import excerpt


def render(comparison: Comparison) -> str:
    how = "across" if comparison.until else "compared with"
    lines = [f"### What coding agents read, {how} {_code(excerpt(comparison.revision))}", ""]
    for agents, total, rows, rest in sections(comparison):
        lines += [f"**{agents}**: {total}", "", "| Change | What | Tokens | Note |", "|---|---|--:|---|"]
        for effect, kind, name, tokens, note in rows:
            cells = (effect.value, f"{kind} {_code(name)}", tokens, _prose(note))
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        lines += ["", f"…{rest}.", ""] if rest else [""]
    lines.append(unchanged(comparison))
    return "\n".join(map(inert, lines)).rstrip() + "\n"


def _code(text: str) -> str:
    """Only in a code span are mentions, issue numbers and addresses left unlinked: a backslash does not stop them."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    margin = " " if text[:1] in "` " or text[-1:] in "` " else ""
    # Before a cell's escaped bar, some parsers take a backslash for the escape of the escape.
    return fence + margin + text.replace("\\|", "\\ |") + margin + fence


def _prose(note: str) -> str:
    """A note may hold paths. Each run of words that are more than letters and digits becomes code."""
    marked = r"(?!(?:[^\W_]+|[\d,.]+)[,;]?(?: |\Z))[^ ]+"
    return re.sub(rf"(?<![^ ]){marked}(?: +{marked})*", lambda found: _code(found[0]), note)
