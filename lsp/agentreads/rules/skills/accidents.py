"""Text that Claude Code replaces or runs when a skill is called, though it was written to be read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.files.source import Source
from agentreads.model.call import Slot, SlotKind
from agentreads.model.finding import Fix, Place, Severity
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule
from agentreads.rules.subjects import Body
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.outline import span_at
from agentreads.syntax.mentions import outline_of
from agentreads.text.agreement import WHO, S
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span
from agentreads.text.wording import count, excerpt, listed

ARGUMENT = Rule(
    "skill-argument-accidental",
    Severity.WARNING,
    """A `$1` is replaced by an argument that it was not meant for.

    Claude Code fills in `$0` to `$9` everywhere in a skill or a command, fences included. Called with `one two`,
    `rm "$1"` reaches the model as `rm "two"`. Reported are those in awk, a shell function, a script, SQL, a pattern's
    replacement, a fence in another language, or a price. What Claude Code spares (`$10`, `$1.50`, `US$5`,
    `awk '{print $1}'`) is not. Those of one kind in a file are one finding. It is a hint where little is lost: for
    `Usage: $0`, and for prose that only names `$1` in a skill that declares no arguments.

    It counts from 0, so a file that uses `$1` and never `$0` is reported too: its `$1` is the second word.

    Fixes: `\\$1`, whose backslash Claude Code removes (safe, unless the `$1` may be an argument, or it is in code that
    another agent in use gets as it is); count from `$0` (unsafe).
    """,
)
_MAX_READ = 200  # As many findings as a file shows.
_USAGE = regex(r"(?i)usage:\s+\$0\Z")
_DIGIT = regex(r"(?a)\$\d(?!\w|\.\d)")


@ARGUMENT.on(Body)
def _arguments(context: Context, body: Body) -> Iterator[Problem]:
    source = body.source
    if "$" not in source.parsed_text or not _DIGIT.search(source.parsed_text):
        return
    from agentreads.rules.skills.dollars import dollars, takes_arguments

    slots = source.parsed(body.templating.placeholders)
    is_meant = body.skill.is_command or takes_arguments(source, slots)
    digits = [slot for slot in slots if slot.kind is SlotKind.DIGIT]
    found = dollars(source, digits[:_MAX_READ], is_meant)
    for meaning in dict.fromkeys(each.meaning for each in found if each.meaning):
        alike = [each for each in found if each.meaning == meaning]
        is_certain = all(each.is_certain for each in alike)
        yield _replaced(source, [each.slot for each in alike], meaning, is_certain=is_certain)
    rest = [each for each in found if not each.meaning]
    words = {each.slot.word for each in rest} | {slot.word for slot in slots if slot.kind is SlotKind.WORD}
    if not rest or 0 in words or len(digits) > _MAX_READ:
        return
    unexplained = [each.slot for each in rest]
    if is_meant or not all(each.is_code for each in rest):
        if any(slot.word == 1 for slot in unexplained):
            yield _off_by_one(source, unexplained, is_meant=is_meant)
    else:
        yield _undeclared(source, unexplained)


def _replaced(source: Source, slots: Sequence[Slot], meaning: str, *, is_certain: bool) -> Problem:
    first = min(slots, key=lambda slot: slot.word)
    verb = "is" if is_certain else "looks like"
    sentences = (f"${first.word} {verb} {meaning} here, but {_replaces(first)}", f"Write \\${first.word} to keep it.")
    lines = {source.lines.line_of(slot.span.start): slot.span for slot in reversed(slots)}
    _, *related = (Place(source.path, span, "Here too") for span in sorted(lines.values()))
    is_slight = all(_USAGE.search(source.text, max(0, s.span.start - 16), s.span.end) for s in slots)
    fixes, severity = _escape(source, slots, is_certain=is_certain), Severity.HINT if is_slight else None
    return Problem(source.path, slots[0].span, sentences, fixes, severity, related=tuple(related))


def _replaces(slot: Slot) -> str:
    return f"{WHO} replace{S} it with an argument in any call with {count(slot.word + 1, 'word')} or more."


def _undeclared(source: Source, slots: Sequence[Slot]) -> Problem:
    first = min(slots, key=lambda slot: slot.word)
    sentences = (
        f"This skill declares no arguments, and has ${first.word} in code: {_replaces(first)}",
        f"Write \\${first.word} to keep it, or $0 for the first argument.",
    )
    fixes = _escape(source, slots, is_certain=False)
    if first.word == 1:
        fixes += (_renumber(source, slots),)
    blocks = (source.parsed(outline_of).block_at(slot.span.start) for slot in slots)
    is_only_named = all(block and block.kind not in (BlockKind.FENCE, BlockKind.INDENTED) for block in blocks)
    is_slight = is_only_named and all(source.text.startswith(f"`${s.word}`", s.span.start - 1) for s in slots)
    return Problem(source.path, first.span, sentences, fixes, Severity.HINT if is_slight else None)


def _off_by_one(source: Source, slots: Sequence[Slot], *, is_meant: bool) -> Problem:
    sentences = (
        f"{WHO} count{S} arguments from $0, so $1 is the second word: a call needs 2 words to fill it.",
        "Write $0 for the first" + ("." if is_meant else ", or \\$1 to keep it."),
    )
    fixes = (_renumber(source, slots), *(() if is_meant else _escape(source, slots, is_certain=False)))
    return Problem(source.path, next(slot.span for slot in slots if slot.word == 1), sentences, fixes)


def _escape(source: Source, slots: Sequence[Slot], *, is_certain: bool) -> tuple[Fix, ...]:
    if any(source.text.endswith("\\", 0, slot.span.start) for slot in slots):
        return ()  # Only a single backslash is removed again.
    edits = tuple(Edit(source.path, slot.span, f"\\${slot.word}") for slot in slots)
    return (Fix(f"Write {listed(sorted({edit.text for edit in edits}))}", is_certain, edits),)


def _renumber(source: Source, slots: Sequence[Slot]) -> Fix:
    """Only those that count on from $1, with at most one left out: a lone $5 is more likely a price."""
    words = {slot.word for slot in slots}
    last = next(word for word in range(1, 10) if words.isdisjoint((word + 1, word + 2)))
    slots = [slot for slot in slots if slot.word <= last]
    edits = tuple(Edit(source.path, slot.span, f"${slot.word - 1}") for slot in slots)
    changes = [f"${word - 1} for ${word}" for word in sorted({slot.word for slot in slots})]
    return Fix(f"Write {listed(changes)}", False, edits)


COMMAND = Rule(
    "skill-command-accidental",
    Severity.WARNING,
    """An example of inline shell really runs.

    Claude Code runs `` !`command` ``, and a fence that opens with `!`, when a skill or a command is called. Another
    fence around it does not stop that, nor do double backticks. The model gets the output in place of the example, and
    if the command fails or needs approval, the whole call fails. Put a backslash before the `!`, or move the example
    into a file beside the skill. A command that stands alone in a fence for output, such as `diff` or `json`, is
    taken as meant.
    """,
)
_BANG = regex("!(?:`|(?<=```!))")
_OUTPUT_FENCE = regex(r"(?i)\s*[`~]+[ \t]*(?:diff|patch|json[cl]?|ya?ml|toml|xml|csv|log)\s+")


@COMMAND.on(Body)
def _commands(context: Context, body: Body) -> Iterator[Problem]:
    source = body.source
    if "!" in source.parsed_text and _BANG.search(source.parsed_text):
        for slot in source.parsed(body.templating.commands)[:MAX_ALIKE]:
            if place := _quoted_in(source, slot.span):
                sentences = (
                    f'{WHO} run{S} "{excerpt(slot.value, 40)}" at each call, though it stands in {place}.',
                    "If it is an example, put a backslash before the `!`.",
                )
                yield Problem(source.path, slot.span, sentences)


def _quoted_in(source: Source, span: Span) -> str:
    if all(source.text.find(marks, 0, span.start) < 0 for marks in ("``", "~~~")):
        return ""  # Most commands come before any fence, and reading the Markdown is slow.
    outline = source.parsed(outline_of)
    block = outline.block_at(span.start)
    if block is None:
        return ""
    if block.kind is BlockKind.FENCE:
        before, after = source.text[block.start : span.start], source.text[span.end : block.end]
        is_for_output = _OUTPUT_FENCE.fullmatch(before) and not after.strip("`~ \t\r\n")
        return "a fence" if "\n" in before and not is_for_output else ""  # On the first line, the fence is its own.
    code = span_at(outline.inline(block).code, span.start - block.start)
    return "backticks" if code and code.start < span.start - block.start else ""
