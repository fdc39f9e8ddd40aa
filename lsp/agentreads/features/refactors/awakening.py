"""Text that is only words in a context file, and a command or a placeholder in a skill."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.layout import home_of
from agentreads.analysis.readers import FileView
from agentreads.files.draft import Draft
from agentreads.files.paths import child, name_of, parent
from agentreads.model.finding import NewFile
from agentreads.model.skill import SKILL_FILE
from agentreads.text.wording import excerpt

_ALL = "$ARGUMENTS"
_ONE = r"(?<!\\)(?<!\b[A-Z])(?<!\b[A-Z]{2})\$\d(?!\w|\.\d|,\d{3}(?!\d))"  # Not `$10`, `$1.50` or `US$5`.
_CODE_SPAN = r"(?<![!`])`[^`\n]+`"
_COMMAND = r"```!\s*([^`]*[^`\s])|(?<!\S)!`([^`]*[^`\s])\s*`"


def awakened(view: FileView, new: NewFile) -> Iterator[Harm]:
    """For each agent that would find the new file as a skill. Its keys tell what it does with a skill's body."""
    if name_of(new.path) != SKILL_FILE:
        return
    draft = Draft({new.path: new.text.encode("utf-8", "replace")}, (), view.fs)
    command, word = re.search(_COMMAND, re.sub(_CODE_SPAN, "x", new.text)), re.search(_ONE, new.text)
    homes = {home_of(use.file.path) for use in view.uses}
    for agent in view.project.agents:
        skills, who = agent.skills, (agent.title,)
        roots = (child(home, root) for home in homes for root in (skills.roots if skills else ()))
        if not skills or parent(parent(new.path)) not in map(view.fs.identity, roots):
            continue
        if command and "shell" in skills.fields:
            yield Harm(HarmKind.WORDS, f'run "{excerpt(command[1] or command[2], 30)}" as a command', who)
        if word and "arguments" in skills.fields:
            yield Harm(HarmKind.WORDS, f"replace {word[0]} with an argument", who)
        if _ALL in new.text and _ALL not in skills.invoke(skills.read(draft, new.path), ""):
            yield Harm(HarmKind.WORDS, f"replace {_ALL} with the arguments", who)
