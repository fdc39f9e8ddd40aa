"""Every word that the author wrote is still there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import EditedFile, Trial
from agentreads.analysis.projects.layout import is_skill_name
from agentreads.files.paths import name_of
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.regex import regex
from agentreads.text.spans import Span
from agentreads.text.wording import excerpt

# A path may be written in another way. Whether it still leads to its file is another promise.
_PATHS = regex(r"(?<![A-Za-z0-9])@\S++|(?<!\S)(?=\S{0,1024}?(?:/|\.[A-Za-z]))\S++")
# What ties a link or a footnote to its target changes when text moves to another file.
_TIES = regex(r"(?m)(?<=\])\[[^\[\]\n]{0,999}+\]|\[\^[^\s\[\]]++\]|^\[[^\[\]\n]++\]: *+\S++|\b(?:href|src)=[^\s>]++")
_DESTINATION = regex(r"\]\([^()\n]{0,1024}+\)")
_WORD = regex(r"[^\W_]++")
_WORD_OR_SYMBOL = regex(r"[^\W_]++|[^\0-\x7f\s\ufeff]")
_REACH = 2048  # From an edit, in a line that is longer than people write.


def words_of(text: str) -> list[str]:
    return _WORD.findall(_without_paths(text).casefold())


def _without_paths(text: str) -> str:
    """A link's destination goes first, or it would take the label's last word with it."""
    return _PATHS.sub(" ", _DESTINATION.sub(" ", text))


def gists(lines: Sequence[str]) -> list[str]:
    """Each line as its words, so that it is still itself with other marks and paths. Empty if it is only marks.

    A line of nothing but paths is known by the end of the last, which stays when the line moves to another folder.
    """
    bare = _without_paths(_TIES.sub(" ", "\n".join(lines))).casefold().split("\n")
    return [
        " ".join(_WORD.findall(words) or _WORD_OR_SYMBOL.findall(line.casefold().rpartition("]:")[2])[-2:])
        for line, words in zip(lines, bare, strict=False)
    ]


@lru_cache(maxsize=128)  # Each agent and launch asks about the same texts.
def lines_of(text: str) -> frozenset[str]:
    return frozenset(gists(text.splitlines())) - {""}


def lost_words(trial: Trial) -> Iterator[Harm]:
    had: Counter[str] = Counter()
    kept = Counter(word for fix in trial.fixes for new in fix.creates for word in _WORD.findall(new.text.casefold()))
    for file in trial.edited:
        for before, after in _changed_lines(trial, file):
            had.update(words_of(before))
            kept.update(_WORD.findall(after.casefold()))
    gained = kept - had
    if lost := [word for word in had - kept if f"{word}s" not in gained]:  # A key may be put in the plural.
        yield Harm(HarmKind.WORDS, f'drop "{excerpt(" ".join(lost), 40)}"')


def _changed_lines(trial: Trial, file: EditedFile) -> Iterator[tuple[str, str]]:
    """Before and after each edit. A skill's or a subagent's frontmatter is held to more, by `changed_fields`."""
    text = file.before.text
    has_fields = is_skill_name(name_of(file.before.path)) or trial.is_subagent(file.before.path)
    fields_end = file.before.parsed(Frontmatter).span.end if has_fields else -1
    for _, (start, end), new in file.edits:
        if start >= fields_end:
            first, last = _lines_around(text, Span(start, end))
            yield text[first:last], text[first:start] + new + text[end:last]


def _lines_around(text: str, span: Span) -> Span:
    floor, ceiling = max(0, span.start - _REACH), min(len(text), span.end + _REACH)
    end = text.find("\n", span.end, ceiling)
    return Span(max(floor, text.rfind("\n", floor, span.start) + 1), ceiling if end < 0 else end)
