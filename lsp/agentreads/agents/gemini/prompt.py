"""Gemini CLI's blocks. The user's own files go into the system prompt, the project's into messages."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.gemini.settings import DEFAULT_NAME, home_folder
from agentreads.files.paths import resolve
from agentreads.loading.prompt import trimmed
from agentreads.model.load import Load, Passage
from agentreads.text.blanks import JS_SPACE


def in_system_prompt(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text) if "\n\n\n" in text else text


def prompt(load: Load) -> Iterator[Passage]:
    own = home_folder(load.launch.host)
    users = [resolve(own, name) for name in (*load.extra_names, DEFAULT_NAME)] if own else []
    is_on_touch = False
    for file in load.files:
        for document in file.blocks:
            if file.is_on_touch and not is_on_touch:
                is_on_touch = True
                yield Passage("--- Newly Discovered Project Context ---\n")
            yield Passage(f"--- Context from: {file.path} ---\n")
            block = trimmed(file, document, JS_SPACE)
            yield block._replace(text=in_system_prompt(block.text)) if file.path in users else block
            yield Passage(f"\n--- End of Context from: {file.path} ---\n\n")
    if is_on_touch:
        yield Passage("--- End Project Context ---\n")
