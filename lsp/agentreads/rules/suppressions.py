"""What a suppression comment names, and the rule for a name that is no rule's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import child
from agentreads.files.source import Source
from agentreads.model.document import Document
from agentreads.model.file_pattern import Format
from agentreads.model.finding import SUPPRESSION_MARK, Fix, Severity
from agentreads.model.load import Load
from agentreads.records import NamedTuple
from agentreads.rules.rule import MAX_ALIKE, RULES, Context, Problem, Rule
from agentreads.rules.subjects import SharedContext
from agentreads.syntax.mentions import MarkdownContext, context_at
from agentreads.syntax.prose import is_prose
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span
from agentreads.text.wording import excerpt, nearest

_OPENER = regex(rf"(?<!`)(?:<!--|#|//)[ \t]*+{SUPPRESSION_MARK}(-file)?(?![\w-])(?:[ \t]*+[:=\[(])?")
_WORD = regex(r"""([ \t,"'`]*+)(\w{1,80}+(?:-\w{1,80}+){0,8}+)""")
_END = regex(r"""["'`\])]*+[ \t]*+(?:[,:\r\n]|--|\Z)""")
_CODE_SHAPE = regex(r"[a-z0-9]+(?:-[a-z0-9]+)+")
_FOREIGN_SHAPE = regex(r"[A-Za-z]+(?:[-_]\w+)+|[A-Z]+\d+")
# Comments and strings, since each may hold the other's marks.
_TOML_PARTS = regex(r"""#.*+|(?s:"{3}.*?"{3}|'{3}.*?'{3})|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'""")
_NEAR = 0.85


class Comment(NamedTuple):
    start: int
    is_for_file: bool
    names: tuple[Span, ...]  # Rightly spelled or not. With none, it covers every rule.


def comments(text: str) -> list[Comment]:
    return [Comment(found.start(), bool(found[1]), tuple(_names(text, found))) for found in _OPENER.finditer(text)]


def _names(text: str, opener: re.Match[str]) -> Iterator[Span]:
    """The words that are meant as codes. A reason in free text may follow them, or stand alone."""
    at = opener.end()
    while found := _WORD.match(text, at):
        word, span, is_first = found[2], Span(*found.span(2)), at == opener.end()
        is_last = bool(_END.match(text, span.end))
        if is_first and _FOREIGN_SHAPE.fullmatch(word) and is_last and not opener[0].endswith(":"):
            yield span
        elif _CODE_SHAPE.fullmatch(word):
            if is_first or ("," in found[1] and is_last) or _is_near_a_code(word):
                yield span
        elif _is_near_a_code(word):
            yield span
        else:
            return
        at = span.end


def _is_near_a_code(word: str) -> bool:
    return word in RULES or (len(word) > 8 and nearest(word.replace("_", "-"), RULES, _NEAR) is not None)


INVALID = Rule(
    "suppression-invalid",
    Severity.WARNING,
    """A suppression comment names no known rule.

    The name silences nothing. Other codes in the same comment still count. The fix writes the nearest code. To give
    a reason, put it after a colon: `<!-- agentreads-ignore import-missing: the build writes it -->`.
    """,
    is_for_everyone=True,
)


@INVALID.on(Document)
def _in_file(_: Context, document: Document) -> Iterator[Problem]:
    return _invalid(document.source)


@INVALID.on(SkillText)
def _in_skill(_: SharedContext, skill: SkillText) -> Iterator[Problem]:
    return _invalid(skill.source)


def _invalid(source: Source) -> Iterator[Problem]:
    if SUPPRESSION_MARK not in source.text or not is_prose(source.path):
        return
    for comment in source.parsed(comments)[:MAX_ALIKE]:
        unknown = [span for span in comment.names if span.of(source.text) not in RULES]
        if unknown and not _is_example(source, comment):
            yield from (_problem(source, span) for span in unknown)


@INVALID.on(Load)
def _invalid_in_settings(context: Context, load: Load) -> Iterator[Problem]:
    own = [child(load.launch.cwd, each.glob) for each in context.agent.files if each.format is Format.TOML]
    if not own and not load.issues:
        return
    # An issue may lie in the user's own settings, which no pattern names.
    for path in dict.fromkeys((*own, *(issue.path for issue in load.issues if issue.path.endswith(".toml")))):
        source = context.fs.source(path)
        if source and SUPPRESSION_MARK in source.text:
            strings = [Span(*found.span()) for found in _TOML_PARTS.finditer(source.text) if found[0][0] != "#"]
            for comment in source.parsed(comments)[:MAX_ALIKE]:
                if not any(string.start < comment.start < string.end for string in strings):
                    yield from (_problem(source, span) for span in comment.names if span.of(source.text) not in RULES)


def _is_example(source: Source, comment: Comment) -> bool:
    return context_at(source, comment.start) in (MarkdownContext.CODE, MarkdownContext.INDENTED)


def _problem(source: Source, span: Span) -> Problem:
    name = span.of(source.text)
    sentence = f"No rule is called {excerpt(name)}, so this name silences nothing."
    code = nearest(name.replace("_", "-"), RULES, 0.7)
    if code is None:
        return Problem(source.path, span, (sentence, "Write the code that the finding shows."))
    is_same_word = name.lower().replace("_", "-") == code
    fix = Fix(f"Change to {code}", is_same_word, (Edit(source.path, span, code),))
    return Problem(source.path, span, (sentence, f"Did you mean {code}?"), (fix,))
