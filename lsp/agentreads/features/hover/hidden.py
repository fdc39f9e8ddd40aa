"""What a line holds that the editor does not show."""

from __future__ import annotations

from agentreads.features.markup import fenced
from agentreads.files.source import Source
from agentreads.text.hidden import find_hidden, spelled_out
from agentreads.text.secrets import redact
from agentreads.text.spans import Span, line_around

_MAX_SHOWN = 4000


def about_hidden(source: Source, offset: int) -> tuple[Span, str] | None:
    """Anywhere in the line: what has no width cannot be pointed at."""
    found = source.parsed(find_hidden)
    line = line_around(source.text, offset)
    if not any(line.holds(hidden.span.start) for hidden in found):
        return None
    shown = redact(spelled_out(line.of(source.text)))[:_MAX_SHOWN]
    return line, f"This line has hidden characters. Spelled out:\n\n{fenced(shown, 'text')}"
