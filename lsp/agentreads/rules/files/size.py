"""Text that is lost to a limit, or soon will be."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.loading.prompt import cut_offset, file_tokens, listed_tokens, load_tokens
from agentreads.model.document import Document
from agentreads.model.finding import Place, Severity
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.usage import Usage
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.subjects import SkillFile, Touched
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Span, line_around, text_start
from agentreads.text.wording import count, excerpt, listed

_NAMED_PARTS = 3

TRUNCATED = Rule(
    "file-truncated",
    Severity.ERROR,
    """The file, with its imports, is over the agent's size limit.

    | Agent | Limit | Past it |
    |---|---|---|
    | Codex | 32 KiB for all project files together | cut, with no marker |
    | Radian | 64 KiB a file, after imports | cut, with a marker |
    | cast | 65,536 UTF-16 units a file (its manual says 64KB) | cut, with a note |
    | Claude Code | 4 MiB a file | skipped whole |

    Each agent's first lost line is a related location, and the editor greys the lost text. Move what is seldom needed
    into a skill, or into a file that the model can open when it must.
    """,
)


@TRUNCATED.on(FileOutcome.LOADED, FileOutcome.TOO_LARGE)
def _truncated(context: Context, file: ContextFile) -> Iterator[Problem]:
    usage, document = file.usage, file.document
    if usage is None or document is None or not usage.is_over:
        return
    places = document.locate(cut_offset(file) or 0)
    last, offset = places[-1]
    where = f"line {last.source.lines.line_of(offset) + 1}"
    where += "" if last is document else f" of {context.short(last.source.path)}"
    limit = usage.amount(usage.limit)
    if not file.is_loaded:
        own, limit = usage.against_limit()
        sentence = f"{WHO} skip{S} this whole file: {own} is over the limit of {limit}."
    else:
        shared = f", of which outer files take {usage.amount(usage.before)}" if usage.before else ""
        lost = usage.amount(usage.used - usage.limit)
        sentence = f"{WHO} stop{S} in {where}, at the limit of {limit}{shared}: the last {lost} never arrive."
    first_lost = Span(offset, max(offset, line_around(last.source.text, offset).end))
    yield Problem(
        file.real,
        context.top(file.real),
        (sentence, "Move what is seldom needed into a skill or a file of its own."),
        related=(Place(last.source.path, first_lost, f"{context.agent.title} stops here"),),
        lost=tuple(_rest_of(context, place, start, place is last) for place, start in places),
    )


def _rest_of(context: Context, document: Document, start: int, is_innermost: bool) -> Place:
    if not is_innermost:  # The import itself is partly read.
        start = next((item.token.span.end for item in document.imports if item.token.span.start == start), start)
    return Place(document.source.path, Span(start, len(document.source.text)), context.agent.title)


DROPPED = Rule(
    "file-dropped",
    Severity.ERROR,
    """The files of one launch overflow their shared limit, and a whole file is left out.

    Radian takes 128 KiB in all, and drops the outermost files first. Codex takes 32 KiB, and drops the innermost. The
    finding stands on the dropped file, and on the innermost file of that launch.
    """,
)


@DROPPED.on(Load)
def _dropped(context: Context, load: Load) -> Iterator[Problem]:
    dropped = [file for file in load.files if file.outcome is FileOutcome.DROPPED]
    if not dropped:
        return
    innermost = [file for file in load.files if file.document][-1]
    start = f"Started in {context.short(load.launch.cwd)}, {WHO}"
    for file in dropped:
        usage = load.total or file.usage
        why = f"the files together are over the limit of {usage.amount(usage.limit)}" if usage else ""
        text = context.fs.text(file.real)
        whole = Place(file.real, Span(text_start(text), len(text)), context.agent.title)
        yield Problem(
            file.real,
            context.top(file.real),
            (f"{start} drop{S} this whole file: {why}.",),
            related=tuple(_takers(context, load, file)),
            lost=(whole,) if file is innermost else (),  # An outer file still arrives at other launches.
        )
    if innermost.is_loaded:
        names = ", ".join(context.short(file.path) for file in dropped)
        related = tuple(Place(file.real, context.top(file.real), "This file is dropped") for file in dropped)
        sentence = f"{start} drop{S} {names} to make room for this file: {why}."
        yield Problem(innermost.real, context.top(innermost.real), (sentence,), cause="innermost", related=related)


def _takers(context: Context, load: Load, dropped: ContextFile) -> Iterator[Place]:
    for file in load.loaded:
        if file.usage and file.real != dropped.real:
            yield Place(file.real, context.top(file.real), f"Takes {file.usage.amount(file.usage.own)}")


NEAR_LIMIT = Rule(
    "file-near-limit",
    Severity.INFO,
    """The text is at 90% of a limit.

    Nothing is lost yet. This covers a context file with its imports, the files of a launch together, and a skill's
    body.
    """,
)


def _near(context: Context, path: str, usage: Usage, what: str) -> Problem:
    share = usage.share if usage.used == usage.limit else min(usage.share, 0.99)
    sentence = (
        f"{what} {share:.0%} of the {usage.amount(usage.limit)} that {WHO} read{S}: "
        f"{usage.amount(usage.limit - usage.used)} to spare."
    )
    return Problem(path, context.top(path), (sentence,))


@NEAR_LIMIT.on(FileOutcome.LOADED)
def _file_near_limit(context: Context, file: ContextFile) -> Iterator[Problem]:
    if file.usage and file.usage.comes_near:
        what = "With the outer files, this one takes" if file.usage.before else "This file takes"
        yield _near(context, file.real, file.usage, what)


@NEAR_LIMIT.on(Load)
def _total_near_limit(context: Context, load: Load) -> Iterator[Problem]:
    if load.total and load.total.comes_near and load.loaded:
        yield _near(context, load.loaded[-1].real, load.total, "With the outer files, this one takes")


@NEAR_LIMIT.on(SkillFile)
def _body_near_limit(context: Context, skill: SkillFile) -> Iterator[Problem]:
    usage = skill.reading.size_limit
    if usage and usage.comes_near:
        yield _near(context, skill.text.path, usage, "This skill's body takes")


OVER_BUDGET = Rule(
    "launch-over-budget",
    Severity.WARNING,
    """A launch takes more tokens than the project's own `token-budget`.

    The count is an estimate for the context files and the listings together: four ASCII characters, or one other
    character, to a token. The finding stands on the file that crosses the budget, and names the largest sections and
    listing entries; `agentreads cost` ranks them all. For each rule with a scope, one file that it matches is touched,
    and all that this brings is added to the launch. Without the setting, this rule is off.
    """,
)


def _over(budget: int) -> str:
    return f"This is over the budget of {count(budget, 'token')}."


def _largest(context: Context, subject: Load | ContextFile) -> tuple[tuple[str, ...], tuple[Place, ...]]:
    """A sentence that names them, and their places. Nothing if there is only one part to choose from."""
    from agentreads.loading.parts import file_parts, largest_first, load_parts, merged  # Most projects set no budget.

    fs = context.fs
    parts = load_parts(fs, context.agent, subject) if isinstance(subject, Load) else merged(file_parts(fs, subject))
    own = largest_first(part for part in parts if part.path)[:_NAMED_PARTS]
    if len(own) < 2:
        return (), ()
    names = [f'"{excerpt(part.title, 40)}" ({part.tokens:,})' for part in own]
    places = [
        Place(
            part.path,
            line_around(fs.text(part.path), part.offset) if part.offset else context.top(part.path),
            f"{'Its entry in the listing' if part.is_entry else 'This section'} takes about "
            + count(part.tokens, "token"),
        )
        for part in own
    ]
    return (f"The largest parts are {listed(names)}.",), tuple(places)


@OVER_BUDGET.on(Load)
def _over_budget(context: Context, load: Load) -> Iterator[Problem]:
    budget = context.site.token_budget
    if budget is None or (total := load_tokens(context.agent, load)) <= budget:
        return
    spent = listed_tokens(context.agent, load)
    sources = [skill.reading.source for skill in load.skills.skills if skill.is_listed and skill.reading]
    sources += [each.source for each in load.subagents.all if each.is_listed]
    entries = [*(rule.real for rule in load.scoped), *(source.path for source in sources if source)]
    path = entries[-1] if entries else None
    for file in load.loaded:
        path = file.real
        if (spent := spent + file_tokens(file)) > budget:
            break
    if path:
        sentence = f"Started in {context.short(load.launch.cwd)}, {WHO} read{S} about {count(total, 'token')}."
        largest, related = _largest(context, load)
        yield Problem(path, context.top(path), (_over(budget), sentence, *largest), related=related)


@OVER_BUDGET.on(Touched)
def _over_budget_on_touch(context: Context, touched: Touched) -> Iterator[Problem]:
    """A launch that is over the budget without its rules has a finding already. Then only a rule's own size counts."""
    budget, costs = context.site.token_budget or 0, {rule: file_tokens(rule) for rule in touched.rules}
    before = touched.tokens_before
    total = before + sum(costs.values())
    blamed = [rule for rule, cost in costs.items() if cost > budget]
    if not blamed and before <= budget < total:
        blamed = [max(costs, key=costs.__getitem__)]
    sentence = f"With this rule, {WHO} read{S} about {count(total, 'token')} on touching {context.short(touched.path)}."
    for rule in blamed:
        largest, related = _largest(context, rule)
        yield Problem(rule.real, context.top(rule.real), (_over(budget), sentence, *largest), related=related)
