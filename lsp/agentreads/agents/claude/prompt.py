"""Claude Code's blocks."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.loading.prompt import trimmed
from agentreads.model.load import Load, Passage
from agentreads.text.blanks import JS_SPACE


def prompt(load: Load) -> Iterator[Passage]:
    for file in load.files:
        label = f" ({file.label})" if file.label else ""
        for document in file.blocks:
            yield Passage(f"Contents of {document.path}{label}:\n\n")
            yield trimmed(file, document, "" if file.is_on_touch else JS_SPACE)
            yield Passage("\n\n")
