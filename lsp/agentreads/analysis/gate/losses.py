"""No agent that is checked for loses a file, an import, a skill, a scope, or a part of a file."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.arrival.totals import Arrival
from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Comparison, Trial
from agentreads.analysis.gate.words import lines_of
from agentreads.files.paths import name_of
from agentreads.model.activation import Trigger
from agentreads.model.load import Load
from agentreads.model.skill import SKILL_FILE, SkillStatus
from agentreads.syntax.frontmatter import Frontmatter

_UNUSABLE = (SkillStatus.SKIPPED, SkillStatus.SHADOWED, SkillStatus.DISABLED, SkillStatus.UNTRUSTED)
_ABSENT = Arrival("file")


def losses(trial: Trial) -> Iterator[Harm]:
    seen: set[object] = set()
    for each in trial.comparisons:
        yield from _lost_files(trial, each)
        if (skills := (each.before.skills, each.after.skills)) not in seen:
            seen.add(skills)
            yield from _lost_skills(trial, each)
    yield from _skipped_skills(trial)


def _lost_files(trial: Trial, each: Comparison) -> Iterator[Harm]:
    who = trial.who(each)
    for subject, had in each.had.items():
        gets, path = each.gets.get(subject, _ABSENT), subject.path
        if had.is_scoped and gets.arrives and not gets.is_scoped and not each.before.launch.touches:
            # Without globs, an edit to the rule itself can only have turned on what its author wrote.
            if had.activation.scope or all(file.before.path != path for file in trial.edited):
                yield Harm(HarmKind.FILE_LOST, f"lose the scope of {trial.short(path)}", who)
        elif gets.is_scoped and _is_out_of_sight(gets) and had.arrives and not _is_out_of_sight(had):
            yield Harm(HarmKind.FILE_LOST, f"lose {trial.short(path)} until the user mentions it", who)
        elif had.entry and gets.is_scoped and not gets.entry and gets.activation.trigger is had.activation.trigger:
            yield Harm(HarmKind.FILE_LOST, f"no longer list {trial.short(path)}", who)
        if had.text == gets.text or not had.arrives or _is_cut_as_before(trial, had, gets):
            continue
        if _loses_lines(trial, each, path, had, gets):
            if gets.arrives or gets.cut:
                yield Harm(HarmKind.TEXT_LOST, "lose text", who)
            else:
                yield Harm(HarmKind.FILE_LOST, f"lose {trial.short(path)}", who)


def _is_out_of_sight(arrival: Arrival) -> bool:
    return arrival.activation.trigger is Trigger.MANUAL


def _is_cut_as_before(trial: Trial, had: Arrival, gets: Arrival) -> bool:
    """In a file that is cut already, a space or a pair of backticks pushes as much over the edge."""
    if not had.cut or any(fix.creates for fix in trial.fixes):
        return False
    added = sum(max(0, file.after.size - file.before.size) for file in trial.edited)
    return gets.arrives and 0 <= gets.cut - had.cut <= added


def _loses_lines(trial: Trial, each: Comparison, path: str, had: Arrival, gets: Arrival) -> bool:
    """A line that an edit changes or drops is for `lost_words`. One that arrives from elsewhere is not lost."""
    if not gets.arrives and not lines_of(had.text):  # It may still name paths, which `lines_of` leaves out.
        named = {word for word in had.text.split() if "@" not in word and any(map(str.isalnum, word))}
        return bool(named and named.difference(*(other.text.split() for other in each.gets.values())))
    whole = had.text[: had.text.rfind("\n") + 1] if had.cut else had.text
    missing = _lines_apart(whole, gets.text) - _lines_apart(gets.text, whole)
    if missing and any(source.path == path for source in trial.written):
        bodies = (source.text[source.parsed(Frontmatter).body_start :] for source in trial.written)
        missing &= frozenset().union(*map(lines_of, bodies))
    if missing and (source := trial.after.source(path)):
        missing -= lines_of(source.text[: source.parsed(Frontmatter).body_start])
    if not missing:
        return False
    listed = {s.reading.source for s in each.after.skills.skills if s.is_listed and s.reading}
    texts = [*(other.text for other in each.gets.values()), *(s.text for s in trial.written if s in listed)]
    kept = [lines_of(text) for text in (*texts, *_attached_texts(trial, each))]
    missing = missing.difference(*kept)
    # An inlined line may have become a part of another.
    joined = f" {' | '.join(line for lines in kept for line in lines)} " if missing else ""
    return any(f" {line} " not in joined for line in missing)


def _attached_texts(trial: Trial, each: Comparison) -> Iterator[str]:
    """An import that moves into a skill arrives when the skill is called."""
    skills = each.agent.skills
    for skill in each.after.skills.skills:
        if skills and skills.templating and skill.is_listed and skill.reading and skill.reading.source in trial.written:
            body = skills.invoke(skill.reading, "")
            message = skills.templating.complete(trial.after, each.after.launch, skill, body)
            yield from map(trial.after.text, message.attached)


def _lines_apart(text: str, other: str) -> frozenset[str]:
    """Most lines are the same to the letter, and those cost nothing."""
    return lines_of("\n".join(set(text.splitlines()) - set(other.splitlines())))


def _lost_skills(trial: Trial, each: Comparison) -> Iterator[Harm]:
    """One that only loses its place in a full listing can still be run, and has a finding of its own."""
    usable = _usable(each.after)
    for path, status in _usable(each.before).items():
        path = trial.after.destination(path)
        if path not in usable:
            text = trial.after.text(path)
            if all(trial.after.text(other) != text for other in usable):
                is_shadowed = any(s.winner and s.path == path for s in each.after.skills.skills)
                kind = HarmKind.SHARED_NAME if is_shadowed else HarmKind.FILE_LOST
                yield Harm(kind, f"lose {trial.short(path)}", trial.who(each))
        elif status is SkillStatus.ON_DEMAND and usable[path] is SkillStatus.LISTED:
            yield Harm(HarmKind.FILE_LOST, f"lose the scope of {trial.short(path)}", trial.who(each))


def _usable(load: Load) -> dict[str, SkillStatus]:
    skills = (skill for skill in load.skills.skills if skill.status not in _UNUSABLE)
    return {s.reading.source.path: s.status for s in skills if s.reading and s.reading.source}


def _skipped_skills(trial: Trial) -> Iterator[Harm]:
    """Also of those that lie in no root, and are meant to be installed."""
    for before, after, _ in trial.edited:
        for agent in trial.project.agents if name_of(before.path) == SKILL_FILE else ():
            read = agent.skills and agent.skills.read
            if read and read(trial.after, after.path).is_skipped and not read(trial.before, before.path).is_skipped:
                yield Harm(HarmKind.FILE_LOST, f"lose {trial.short(after.path)}", (agent.title,))
