"""What is written into a skill for one agent to fill in or remove does not reach another as it is."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.projects.project import agents_in_use
from agentreads.files.paths import name_of
from agentreads.files.source import Source
from agentreads.model.call import SKILL_FOLDER
from agentreads.model.skill import SKILL_FILE
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.outline import span_at
from agentreads.syntax.mentions import outline_of
from agentreads.text.regex import regex

_ESCAPE = regex(r"\\\$[0-9]")
_VARIABLE = f"${{{SKILL_FOLDER}}}"


def unfilled(trial: Trial) -> Iterator[Harm]:
    for file in trial.edited:
        if name_of(file.before.path) != SKILL_FILE:
            continue
        if _VARIABLE not in file.before.text and _VARIABLE in file.after.text:
            yield from _for_others(trial, file.before.path, f"get {_VARIABLE} unfilled")
        if any(_ESCAPE.match(edit.text) and is_in_code(file.before, edit.span.start) for edit in file.edits):
            yield from _for_others(trial, file.before.path, "get the backslash too")


def is_in_code(source: Source, offset: int) -> bool:
    """Elsewhere a backslash is Markdown's own escape."""
    outline = source.parsed(outline_of)
    block = outline.block_at(offset)
    if block is None or block.kind in (BlockKind.FENCE, BlockKind.INDENTED):
        return block is not None
    return span_at(outline.inline(block).code, offset - block.start) is not None


def _for_others(trial: Trial, path: str, text: str) -> Iterator[Harm]:
    """Those in use that find the skill. One that no agent finds may be installed for any."""
    finders = {
        each.agent
        for each in trial.comparisons
        for skill in each.before.skills.skills
        if skill.reading and skill.reading.source and skill.reading.source.path == path
    }
    in_use = agents_in_use(trial.before, trial.project)
    for agent in trial.project.agents:
        is_reader = (agent in finders or not finders) and (agent.name in in_use or not in_use)
        if is_reader and agent.skills and not agent.skills.templating:
            yield Harm(HarmKind.WORDS, text, (agent.title,))
