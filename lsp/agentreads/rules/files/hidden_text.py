"""Text that reaches the model, and that neither the author nor a reviewer sees."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.skill_text import SkillText
from agentreads.files.source import Source
from agentreads.model.document import Document
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import SkillSet
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule
from agentreads.rules.subjects import SharedContext, SubagentFile
from agentreads.syntax.markdown.outline import span_at
from agentreads.syntax.prose import is_prose
from agentreads.text.hidden import find_hidden
from agentreads.text.spans import Edit, Span
from agentreads.text.wording import count, excerpt

HIDDEN_TEXT = Rule(
    "file-hidden-text",
    Severity.WARNING,
    """Invisible characters reach the model.

    Unicode tag characters spell text that editors and reviews do not show, and that Claude Code, Codex and Gemini CLI
    send whole. A direction override shows a line in another order than the model reads it. The hover and the preview
    spell both out. Flag emoji and lines with right-to-left script are not reported. It is never lowered.

    Fix: remove them (safe, unless they stand in a skill's field).
    """,
    is_for_everyone=True,
)


def _problems(source: Source) -> Iterator[Problem]:
    for hidden in source.parsed(find_hidden)[:MAX_ALIKE]:
        spelled = excerpt(hidden.spelled(source.text))
        if hidden.is_tags:
            amount = count(sum(end - start for start, end in hidden.runs), "invisible tag character")
            sentence = f'The model gets text here that a reader does not see: "{spelled}", in {amount}.'
        else:
            sentence = f"A direction override shows this line in another order than the model reads it: {spelled}."
        fix = Fix("Remove the hidden characters", True, (Edit(source.path, hidden.span, hidden.visible(source.text)),))
        yield Problem(source.path, hidden.span, (sentence,), (fix,) if is_prose(source.path) else ())


@HIDDEN_TEXT.on(Document)
def _in_file(context: Context, document: Document) -> Iterator[Problem]:
    problems = list(_problems(document.source))
    sent = [piece for piece in document.pieces if isinstance(piece, Span)] if problems else []
    return (each for each in problems if span_at(sent, each.span.start) or span_at(sent, each.span.end - 1))


@HIDDEN_TEXT.on(SkillText)
def _in_skill(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    return _problems(skill.source)


@HIDDEN_TEXT.on(SubagentFile)
def _in_subagent(context: Context, file: SubagentFile) -> Iterator[Problem]:
    return _problems(file.text.source)


@HIDDEN_TEXT.on(SkillSet)
def _in_commands(context: Context, skills: SkillSet) -> Iterator[Problem]:
    return (problem for _, source in skills.commands for problem in _problems(source))
