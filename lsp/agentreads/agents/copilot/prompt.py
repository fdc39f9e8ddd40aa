"""Copilot CLI's blocks, and its table of scoped rules."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from agentreads.agents.copilot.folders import IN_A_RULE
from agentreads.files.paths import shorten
from agentreads.model.document import Document
from agentreads.model.load import ContextFile, ListedRule, Load, Passage

_TABLE_HEAD = "| Pattern | File Path | Description |\n| ------- | --------- | ----------- |\n"


def pasted_text(document: Document) -> str:
    return unicodedata.normalize("NFC", document.text())


def listed_rule(rule: ContextFile, path: str) -> ListedRule:
    _, scope, description = rule.activation
    globs = ", ".join(scope.texts if scope else ()).replace("\n", " ")
    cells = (cell.replace("\\", "\\\\").replace("|", "\\|") for cell in (globs, f"'{path}'", description))
    return ListedRule(path, globs, description, rule.real, f"| {' | '.join(cells)} |\n")


def prompt(load: Load) -> Iterator[Passage]:
    """What a read adds is XML-escaped on its way, which is not shown."""
    blocks = [Passage(pasted_text(document), document, file) for file in load.files for document in file.blocks]
    for block in blocks:
        if block.file and block.document and not block.file.is_on_touch:
            is_rule = block.document.literal_in == IN_A_RULE
            wrapped = (Passage("<custom_instruction>\n"), block, Passage("\n</custom_instruction>\n\n"))
            yield from (block, Passage("\n\n")) if is_rule else wrapped
    if load.scoped:
        yield Passage(_TABLE_HEAD + "".join(rule.entry for rule in load.scoped) + "\n")
    for block in blocks:
        if block.file and block.file.is_on_touch:
            name = shorten(block.file.real, load.launch.cwd)
            lead = f"Custom instructions from {name}. Apply these to any code you write here:"
            yield from (Passage(f"<system_reminder>\n{lead}\n\n"), block, Passage("\n</system_reminder>\n"))
