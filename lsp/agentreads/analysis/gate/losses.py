"""No agent that is checked for loses a file, an import, a skill, a scope, or a part of a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agentreads.analysis.arrival.totals import Arrival, Subject
from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.lines import lines_apart, stripped_lines
from agentreads.analysis.gate.trial import Comparison, Trial
from agentreads.analysis.gate.words import gists, lines_of, words_of
from agentreads.authoring.import_intent import named_file
from agentreads.files.paths import name_of, parent
from agentreads.files.source import Source
from agentreads.loading.scopes import holds_code, matching_files
from agentreads.model.activation import Scope, Trigger
from agentreads.model.load import Load
from agentreads.model.skill import SKILL_FILE, SkillStatus
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.blanks import is_blank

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
    who, cwd = trial.who(each), each.before.launch.cwd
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
        elif had.arrives and not had.is_scoped and gets.is_scoped and _is_empty(trial, gets.activation.scope, cwd):
            yield Harm(HarmKind.TEXT_LOST, f"load {trial.short(path)} for no file that is here", who)
        if had.text == gets.text or not had.arrives or _is_cut_as_before(trial, had, gets):
            continue
        is_newly_cut = gets.cut and not had.cut  # Whatever the lines say: the limit gives a finding of its own.
        if is_newly_cut or _loses_lines(trial, each, path, had, gets):
            if gets.arrives or gets.cut:
                yield Harm(HarmKind.TEXT_LOST, "lose text", who)
            else:
                yield Harm(HarmKind.FILE_LOST, f"lose {trial.short(path)}", who)


def _is_out_of_sight(arrival: Arrival) -> bool:
    return arrival.activation.trigger is Trigger.MANUAL


def _is_empty(trial: Trial, scope: Scope | None, cwd: str) -> bool:
    """Among the files of today: another fix may never give one the name that would match."""
    fs, root = trial.before, trial.project.root
    if scope is None or scope.found or matching_files(fs, root, scope, 1):
        return False
    from agentreads.loading.unseen import is_for_other_files

    base = max((cwd, *scope.bases), key=len)
    return holds_code(fs, root, base) and not is_for_other_files(fs, root, trial.project.site.host.home, base, scope)


def _is_cut_as_before(trial: Trial, had: Arrival, gets: Arrival) -> bool:
    """In a file that is cut already, a space or a longer path pushes as much over the edge."""
    if not had.cut or any(fix.creates for fix in trial.fixes):
        return False
    added = sum(max(0, file.after.size - file.before.size) for file in trial.edited)
    return gets.arrives and 0 <= gets.cut - had.cut <= added


def _loses_lines(trial: Trial, each: Comparison, path: str, had: Arrival, gets: Arrival) -> bool:
    """A line that an edit changes or drops is for `lost_words`. One that arrives from elsewhere is not lost."""
    whole = had.text[: had.text.rfind("\n") + 1] if had.cut else had.text
    gone = lines_apart(whole, gets.text)
    excused = {"", *gists(lines_apart(gets.text, whole))}
    missing = {line: gist for line, gist in zip(gone, gists(gone), strict=True) if gist not in excused}
    missing = {line: gist for line, gist in missing.items() if not _only_imports(trial, each, path, line)}
    if missing and (source := trial.after.source(path)):
        fields = lines_of(source.text[: source.parsed(Frontmatter).body_start])
        missing = {line: gist for line, gist in missing.items() if gist not in fields}
        if missing and source in trial.written and (gets.arrives or is_blank(_body(source))):
            missing = _still_written(trial, source, missing, is_whole=gets.arrives and not gets.cut)
    return bool(missing) and not _arrive_elsewhere(trial, each, missing)


def _still_written(trial: Trial, source: Source, lines: dict[str, str], *, is_whole: bool) -> dict[str, str]:
    """A line that an edit takes out does not live on in an old one with the same words."""
    old = trial.before.text(trial.after.origin(source.path) or source.path)
    removed = set(lines_apart(old, source.text))
    if is_whole:  # A token that is respelled where it stands may now give way to its file.
        own = lines_of(_body(source))
        lines = {line: gist for line, gist in lines.items() if words_of(line) or not (line in removed and gist in own)}
    typed, bodies = _gists_in(trial.typed), _gists_in(map(_body, trial.written))
    return {line: gist for line, gist in lines.items() if gist in bodies and (gist in typed or line not in removed)}


def _gists_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*map(lines_of, texts))


def _body(source: Source) -> str:
    return source.text[source.parsed(Frontmatter).body_start :]


def _only_imports(trial: Trial, each: Comparison, path: str, line: str) -> bool:
    """A token says nothing more than the file that it names, if that arrives."""
    if "@" not in line or words_of(line):
        return False
    for word in line.split():
        named = named_file(trial.after, word, word.find("@"), parent(path)) if "@" in word else None
        if named and each.gets.get(Subject(trial.after.identity(named.target)), _ABSENT).arrives:
            continue
        if any(map(str.isalnum, word)):
            return False
    return True


def _arrive_elsewhere(trial: Trial, each: Comparison, missing: dict[str, str]) -> bool:
    """To the letter. Only a line that the edits carry may get other paths, or become a part of another."""
    listed = {s.reading.source for s in each.after.skills.skills if s.is_listed and s.reading}
    attached = list(_attached_texts(trial, each))
    texts = [*(other.text for other in each.gets.values()), *(s.text for s in trial.written if s in listed), *attached]
    left = set(missing).difference(*map(stripped_lines, texts))
    if not left:
        return True
    carried = _gists_in((*trial.typed, *attached))
    if not all(missing[line] in carried for line in left):
        return False
    kept = _gists_in(texts)
    joined = f" {' | '.join(kept)} "
    unmatched = (line for line in left if missing[line] not in kept)
    return all(f" {missing[line]} " in joined or any(line in text for text in texts) for line in unmatched)


def _attached_texts(trial: Trial, each: Comparison) -> Iterator[str]:
    """An import that moves into a skill arrives when the skill is called."""
    skills = each.agent.skills
    for skill in each.after.skills.skills:
        if skills and skills.templating and skill.is_listed and skill.reading and skill.reading.source in trial.written:
            body = skills.invoke(skill.reading, "")
            message = skills.templating.complete(trial.after, each.after.launch, skill, body)
            yield from map(trial.after.text, message.attached)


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
