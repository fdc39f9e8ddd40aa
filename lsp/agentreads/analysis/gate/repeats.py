"""No agent comes to get the same text twice."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Comparison, Trial
from agentreads.analysis.gate.words import words_of
from agentreads.text.blanks import is_blank

_PHRASE = 3  # Words in a row.
_MAX_COMPARED = 1 << 17


def repeats(trial: Trial) -> Iterator[Harm]:
    # A section that moves to a new file may be like the others, but it arrived beside them before.
    moved = {
        new.path for fix in trial.fixes if any(start < end for _, (start, end), _ in fix.edits) for new in fix.creates
    }
    for each in trial.comparisons:
        for subject, gets in each.gets.items():
            had = each.had.get(subject)
            copies = had.copies if had else 0
            if gets.copies <= copies or is_blank(gets.text):
                continue
            if gets.copies > 1:
                yield Harm(HarmKind.REPEAT, f"get {trial.short(subject.path)} twice", trial.who(each))
            elif not (gets.is_scoped or subject.path in moved) and (twin := _near_copy(each, subject.path, gets.text)):
                text = f"get much of {trial.short(twin)} again in {trial.short(subject.path)}"
                yield Harm(HarmKind.REPEAT, text, trial.who(each))


def _near_copy(each: Comparison, path: str, text: str) -> str | None:
    """Another file that arrives, where half of the shorter one's phrases are in the other."""
    own = _phrases(text[:_MAX_COMPARED])
    for (other, _), arrival in each.gets.items():
        if other != path and arrival.arrives and not arrival.is_scoped:
            theirs = _phrases(arrival.text[:_MAX_COMPARED])
            shared = len(own & theirs)
            if shared and 2 * shared >= min(len(own), len(theirs)) and (shared > _PHRASE or 2 * shared >= len(own)):
                return other
    return None


@lru_cache(maxsize=32)
def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    words = words_of(text)
    return frozenset(zip(*(words[skip:] for skip in range(_PHRASE)), strict=False))
