"""What would change a file's fate. Where a rule has words for it, those are used."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agentreads.analysis.arrival.reasons import State
from agentreads.analysis.launches.running import Violation, check_file, check_load
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.features.why.meetings import Meeting
from agentreads.features.why.question import Question
from agentreads.features.why.routes import bridge
from agentreads.files.paths import name_of, parent, resolve
from agentreads.model.agent import Agent
from agentreads.model.finding import TOLERATED
from agentreads.model.load import FileOutcome, Load
from agentreads.model.skill import HIDE_KEY, SkillStatus
from agentreads.text.agreement import WHO

_MAX_FINDINGS = 3
# These tell of a file that arrives, and not as its author meant.
_ABOUT_TIMING = ("rule-scope-ignored", "file-text-stripped")
_ABOUT_ARRIVAL = (
    *_ABOUT_TIMING,
    *("rule-scope-empty", "file-not-read", "file-symlink", "file-unreadable", "file-not-utf8", "file-flattened-link"),
    *("skill-frontmatter-missing", "skill-frontmatter-invalid", "skill-name-missing", "skill-name-invalid"),
    *("skill-description-missing", "skill-description-too-long", "skill-description-invalid", "skill-not-listed"),
    *("skill-body-too-large", "skill-not-discovered", "subagent-invalid"),
)
_SHORTEN = "Shorten it or what loads before it, or move a part into a skill. `agentreads cost` ranks the parts."
_BY_WORD = {
    "cut": _SHORTEN,
    "dropped": _SHORTEN,
    "empty": "Write something in it.",
    "untrusted": f"Trust the project in {WHO}.",
    "asks first": f"Approve outside imports in {WHO}, or move the file into the project.",
    "excluded": "Change the setting, or move the file.",
    "disabled": f"Turn it on in the settings of {WHO}.",
    "denied": "Remove that deny rule.",
    "name only": "Shorten the skills' descriptions, or hide those that only the user calls.",
    "not listed": "Shorten the skills' descriptions, or hide those that only the user calls.",
    "too deep": "Import it from a file further up.",
}
_PREDICATES = {
    "name only": "listed by name only",
    "asks first": "held back",
    "cycle": "left out",
    "repeated": "left out",
}


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def explained(meeting: Meeting) -> str:
    _, word, reason = meeting.fate
    if reason.startswith("but "):
        return sentence(reason)
    return f"It is {_PREDICATES.get(word, word)}{': ' if reason else ''}{reason}."


def place(question: Question, path: str, offset: int) -> str:
    source = question.fs.source(path)
    return f"{question.short(path)}:{source.lines.line_of(offset) + 1 if source else 1}"


def findings(question: Question, agent: Agent, *loads: Load, meeting: Meeting | None = None) -> tuple[str, ...]:
    """What `check` says of the file's arrival, or of the import that fails to bring it."""
    is_fine = meeting and meeting.arrives and meeting.fate.state is State.LOADED
    codes = _ABOUT_TIMING if is_fine else _ABOUT_ARRIVAL
    paths = {question.real, question.fs.place(meeting.path if meeting else question.path)}
    failed = None
    if meeting and meeting.steps and meeting.file:
        importer, item = meeting.steps[-1]
        failed = None if item.document else (importer.source.path, item.token.span.start)
        paths = {meeting.file.real} if meeting.waits else set()

    def is_about_it(violation: Violation) -> bool:
        where = violation.problem.path, violation.problem.span.start
        is_tolerated = (violation.problem.severity, violation.problem.severity_in_use) == TOLERATED
        return where == failed or (where[0] in paths and violation.rule.code in codes and not is_tolerated)

    every = (result for load in loads for result in check_load(question.fs, question.project.site, agent, load))
    return _worded(
        question, (violation for result in every for violation in result.violations if is_about_it(violation))
    )


def failed_imports(question: Question, agent: Agent, loads: Iterable[Load]) -> tuple[str, ...]:
    """Tokens that are meant to import the file, and that the agent reads as something else, or not at all."""
    fs, name = question.fs, name_of(question.path)
    files = dict.fromkeys(file for load in loads for file in load.files)
    naming = (f for f in files if f.document and any(name in each.source.text for each, _ in f.document.tree()))
    violations = (
        violation for file in naming for violation in check_file(fs, question.project.site, agent, file).violations
    )
    return _worded(
        question,
        (violation for violation in violations if violation.rule.is_about_token and _means_it(question, violation)),
    )


def _means_it(question: Question, violation: Violation) -> bool:
    fs, path, name = question.fs, violation.problem.path, name_of(question.path)
    found = re.search(rf"@(\S*{re.escape(name)})", violation.problem.span.of(fs.text(path)))
    bases = (parent(path), question.project.root) if found else ()
    return any(found and fs.identity(resolve(base, found[1].lstrip("/"))) == question.real for base in bases)


def _worded(question: Question, violations: Iterable[Violation]) -> tuple[str, ...]:
    """Of one rule's findings in one line, the first speaks."""
    found: dict[tuple[str, str], str] = {}
    for rule, problem, _ in violations:
        where = place(question, problem.path, problem.span.start)
        found.setdefault((where, rule.code), f"{where}: {' '.join(problem.sentences)} [{rule.code}]")
    return tuple(found.values())[:_MAX_FINDINGS]


def for_fate(question: Question, agent: Agent, meeting: Meeting) -> tuple[str, ...]:
    """For what happens by design, or has no finding in this file."""
    file, skill, word = meeting.file, meeting.skill, meeting.fate.word
    if file and file.outcome is FileOutcome.SHADOWED:
        is_beside = launch_folder_of(file.winner) == launch_folder_of(file.path)
        advice = bridge(question, agent, file.winner) if is_beside else bridge(question, agent)
        return (advice,) if advice else ()
    if file and file.outcome is FileOutcome.TOO_LARGE:
        return (_SHORTEN,)
    if word == "shadowed":
        return ("Rename one of the two.",)
    if skill and skill.status is SkillStatus.HIDDEN and not skill.is_undescribed:
        hiding = agent.skills and agent.skills.hiding
        if hiding and skill.path and hiding.is_set(question.fs, parent(skill.path)):
            return (f"To list it, change the skill's {hiding.file}.",)
        return (f"To list it, take out `{HIDE_KEY}`.",) if HIDE_KEY in question.fs.text(question.path) else ()
    is_sized = word in ("cut", "not listed")
    if skill and is_sized and skill.status is not SkillStatus.OVER_BUDGET:
        return ()  # Its own description is at fault, and a finding says so.
    return (_BY_WORD[word],) if word in _BY_WORD else ()
