"""An answer as lines of plain text. The agents in use lead, and those that say the same are folded."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.projects.audience import Use
from agentreads.features.why.answer import AgentAnswer, Answer
from agentreads.features.why.question import Question
from agentreads.features.why.told import Part, Told
from agentreads.features.why.toml_commands import is_toml_command
from agentreads.features.why.verdict import Reads
from agentreads.files.paths import is_inside
from agentreads.loading.scopes import matching_files
from agentreads.model.activation import Scope
from agentreads.syntax.prose import is_prose
from agentreads.text.agreement import compose
from agentreads.text.cells import padding, width
from agentreads.text.wording import count, excerpt, listed

_MAX_COUNTED = 100
_MAX_GLOBS = 20
_MAX_LEFT_OUT = 8
_MAX_LABEL_COLUMN = 56


class Line(NamedTuple):
    text: str = ""
    agents: str = ""  # These two stand before the text, and a terminal may colour them.
    reads: Reads | None = None

    @property
    def word(self) -> str:
        return f"{self.reads.value.replace('-', ' ')}." if self.reads else ""

    @property
    def plain(self) -> str:
        return " ".join(filter(None, (self.agents, self.word, self.text)))


def plain_text(answer: Answer, is_compact: bool = False) -> str:
    return "".join(f"{line.plain}\n" for line in lines(answer, is_compact))


def lines(answer: Answer, is_compact: bool = False) -> Iterator[Line]:
    """Compact lines have no columns, which a narrow window would wrap into a jumble."""
    question = answer.question
    ordered = sorted(answer.agents, key=lambda each: each.use)
    leading = [each for each in ordered if each.use is not Use.OTHER] or ordered
    others = ordered[len(leading) :]
    is_met = any(each.verdict.is_met for each in ordered)
    if is_met:
        yield from _verdicts(question, leading, others)
    if is_met and (is_prose(question.path) or is_toml_command(question)):
        return
    if is_met:
        yield Line()
    yield from _heading(answer, [] if is_met else leading)
    for group in _folded(leading, lambda each: each.told):
        yield Line()
        yield from _told(group, is_compact)
    if others:
        yield Line()
        yield Line(f"Not in use here: {listed([each.agent.title for each in others])}.")


def _folded(answers: Iterable[AgentAnswer], key: Callable[[AgentAnswer], Hashable]) -> list[list[AgentAnswer]]:
    groups: dict[Hashable, list[AgentAnswer]] = {}
    for each in answers:
        groups.setdefault(key(each), []).append(each)
    return list(groups.values())


def _titles(group: Sequence[AgentAnswer]) -> str:
    return f"{listed([each.agent.title for each in group])}:"


def _verdicts(question: Question, leading: list[AgentAnswer], others: list[AgentAnswer]) -> Iterator[Line]:
    def key(each: AgentAnswer) -> Hashable:
        reads, reason, _, scope, _ = each.verdict
        return reads, reason, scope and _globs(question, scope)

    yield Line(f"{question.short(question.path)}, for an agent that starts at the root")
    yield Line()
    for group in _folded(leading, key):
        reads, reason, _, scope, _ = group[0].verdict
        yield Line(reason, _titles(group), reads)
        if scope:
            yield Line(f"  {_globs(question, scope)}")
        for advice in dict.fromkeys(advice for each in group for advice in each.verdict.advice):
            whose = [(each.agent.title, (advice,)) for each in group if advice in each.verdict.advice]
            yield Line(f"  {compose(tuple(whose))}")
    if others:
        yield Line()
        yield Line("Not in use here:")
        for group in _folded(others, key):
            yield Line(group[0].verdict.reason, _titles(group), group[0].verdict.reads)


def _globs(question: Question, scope: Scope) -> str:
    root, parts = question.project.root, []
    for glob in scope.globs[:_MAX_GLOBS]:
        matches = len(matching_files(question.fs, root, scope.only(glob), _MAX_COUNTED + 1))
        amount = f"over {_MAX_COUNTED} files" if matches > _MAX_COUNTED else count(matches, "file")
        parts.append(f"`{excerpt(glob.text)}`" + ("" if glob.text.startswith("!") else f" ({amount})"))
    if more := len(scope.globs[_MAX_GLOBS:]):
        parts.append(f"and {more:,} more")
    is_from_root = all(is_inside(root, base) for base in scope.bases)
    bases = ["the root" if base == root else f"{question.short(base)}/" for base in scope.bases]
    return f"Globs{'' if is_from_root else ', from ' + listed(bases, 'or')}: {', '.join(parts)}"


def _heading(answer: Answer, unmet: list[AgentAnswer]) -> Iterator[Line]:
    question = answer.question
    name = question.short(question.path)
    if question.is_folder:
        place = "the root" if question.real == question.project.root else f"{name}/"
        yield Line(f"What an agent that starts at the root has been told once it opens a file in {place}")
        yield Line("Name a file to see which rules with globs apply to it.")
        return
    yield Line(f"What an agent that starts at the root has been told once it opens {name}")
    if not answer.exists:
        yield Line("The file does not exist yet. This is how it will be once it does.")
    elif unmet and is_prose(question.path):
        fullest = max(unmet, key=lambda each: len(each.verdict.advice))
        yield Line(f"The file itself does not load. {fullest.reason}")


def _told(group: list[AgentAnswer], is_compact: bool) -> Iterator[Line]:
    told = group[0].told
    yield Line(_total(told), _titles(group))
    left_out = told.left_out[:_MAX_LEFT_OUT]
    column = min(_MAX_LABEL_COLUMN, max((width(_label(part)) for part in (*told.parts, *left_out)), default=0))
    rows = [(part, f"~{part.tokens:,}" if part.tokens else "") for part in told.parts]
    for part, amount in (*rows, *((part, "not told") for part in left_out)):
        label = _label(part)
        if is_compact:
            yield Line(f"  {label}")
            yield Line(f"    {'  ' * part.depth}{', '.join(filter(None, (amount, part.cause)))}")
        else:
            yield Line(f"  {label}{padding(label, column)}  {amount:>8}  {part.cause}")
    if more := len(told.left_out[_MAX_LEFT_OUT:]):
        yield Line(f"  and {more:,} more that it is not told")


def _label(part: Part) -> str:
    return "  " * part.depth + part.label


def _total(told: Told) -> str:
    if not told.parts:
        return "nothing"
    when = f"~{told.tokens - told.tokens_at_start:,} of them on opening it" if told.brings else "all at the start"
    return f"~{count(told.tokens, 'token')}, {when}"
