"""In a skill or a subagent, every word stays in the field where it was meant, and the body stays the body."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.gate.words import words_of
from agentreads.analysis.projects.layout import is_skill_name
from agentreads.authoring import subagent_keys
from agentreads.authoring.skill_edits import without_controls
from agentreads.authoring.skill_keys import YES, meant_key
from agentreads.files.paths import name_of
from agentreads.model.skill import HIDE_KEY
from agentreads.syntax.intent import MeantFrontmatter, read_intent
from agentreads.text.secrets import redact
from agentreads.text.wording import excerpt


def changed_fields(trial: Trial) -> Iterator[Harm]:
    for file in trial.edited:
        is_skill = is_skill_name(name_of(file.before.path))
        if is_skill or trial.is_subagent(file.before.path):
            before, after = (source.parsed(read_intent) for source in (file.before, file.after))
            costs = costs_between(before, after, is_moving=bool(trial.after.moves), is_skill=is_skill)
            yield from (Harm(HarmKind.WORDS, cost) for cost in costs)


def costs_between(
    before: MeantFrontmatter, after: MeantFrontmatter, *, is_moving: bool = False, is_skill: bool = True
) -> Iterator[str]:
    """A move rewrites paths, and the name of a skill whose folder it renames."""
    had, kept = (_values(each, meant_key if is_skill else subagent_keys.meant_key) for each in (before, after))
    for key, texts in had.items():
        now = kept.get(key, [])
        if key == "name" and is_moving:
            continue
        if lost := [word for text in texts for word in _lost(text, now)]:
            yield f"drop {_quoted(lost)} from `{excerpt(key)}`"
        elif key in ("name", "description") and not is_moving and {*texts} - {""} and {*texts} - {""} != {*now} - {""}:
            yield f"change the {key} to {_quoted(now)}"
    if lost := _lost(" ".join(_comments(before)), _comments(after)):
        yield f"drop {_quoted(lost)} from a comment"
    if not before.repair.slips and after.repair.slips and before.entries:
        yield f"leave an error in the frontmatter: {excerpt(redact(after.repair.slips[0].problem))}"
    if before.body != after.body and (lost := _lost(before.body, [after.body])):
        yield f"take {_quoted(lost)} out of the body"


def _values(intent: MeantFrontmatter, meant: Callable[[str], str | None]) -> dict[str, list[str]]:
    """By the key that was meant, which may be given twice."""
    values: dict[str, list[str]] = {}
    for entry in intent.entries:
        key, text = meant(entry.key.name[:40]) or entry.key.name, without_controls(entry.value.text)
        values.setdefault(key, []).append("true" if key == HIDE_KEY and text.lower() in YES else text)
    return values


def _comments(intent: MeantFrontmatter) -> list[str]:
    return [*intent.comments, *(comment for entry in intent.entries for comment in entry.value.comments)]


def _lost(text: str, kept: Iterable[str]) -> list[str]:
    return list(Counter(words_of(text)) - Counter(re.findall(r"[^\W_]+", " ".join(kept).casefold())))


def _quoted(words: list[str]) -> str:
    return f'"{excerpt(redact(" ".join(words)), 40)}"'
