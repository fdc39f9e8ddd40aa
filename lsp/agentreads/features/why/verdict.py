"""When a file reaches one agent that starts at the root, or why it never does."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from agentreads.analysis.arrival.reasons import OWN_SCOPE, State
from agentreads.analysis.projects.layout import holder_of_toml_command, launch_folder_of
from agentreads.features.views.misplaced import misplaced
from agentreads.features.why import remedies, routes
from agentreads.features.why.meetings import Meeting
from agentreads.features.why.question import Question
from agentreads.features.why.toml_commands import CommandPlace, is_toml_command, place_of_command
from agentreads.features.why.unsought import unsought
from agentreads.files.disk import ReadError
from agentreads.files.paths import is_inside, name_of, parent
from agentreads.loading.calls import refusal
from agentreads.loading.scopes import matching_files
from agentreads.loading.unseen import may_match_unseen
from agentreads.model.activation import Scope, Trigger
from agentreads.model.agent import Agent
from agentreads.model.launch import Touch
from agentreads.model.load import Load, LoaderIssueKind
from agentreads.syntax.prose import is_prose
from agentreads.text.agreement import WHO
from agentreads.text.wording import excerpt

_MAX_TRIED = 20  # A setting may deny the reading of some.


class Reads(Enum):
    ALWAYS = "always"
    ON_TOUCH = "on-touch"
    ON_REQUEST = "on-request"
    NEVER = "never"


class Verdict(NamedTuple):
    reads: Reads
    reason: str  # Sentences.
    advice: tuple[str, ...] = ()  # What would change that. Worded with `text.agreement`.
    scope: Scope | None = None
    is_met: bool = True  # False: to this agent it is a file like any other.


def verdict(question: Question, agent: Agent, started: Load) -> Verdict:
    meeting = question.meeting(agent, started)
    first = _settled(question, agent, started, meeting) if meeting else None
    if first and first.reads is not Reads.NEVER:
        return first
    # What fails at the root may work from a subfolder.
    for found in chain(_below(question, agent), _beside(question, agent)):
        if found.reads is not Reads.NEVER:
            return found
        first = first or found
    return first or _in_a_plugin(question, agent) or _never_found(question, agent, started)


def _below(question: Question, agent: Agent) -> Iterator[Verdict]:
    """From each subfolder in which a start would meet the file."""
    known = set()
    for load in question.started_below(agent):
        meeting, folder = question.meeting(agent, load), load.launch.cwd
        if meeting is None or meeting.origin in known:
            continue
        known.add(meeting.origin)
        touched = question.session(agent, Touch(folder, None))
        if on_touch := question.meeting(agent, touched):
            found = _settled(question, agent, touched, on_touch)
            is_better_there = found.reads is Reads.NEVER and meeting.arrives
            yield found._replace(advice=(*found.advice, _start_there(question, folder))) if is_better_there else found
        elif meeting.arrives or meeting.waits:
            reason = f"Started at the root, the agent does not look in {question.short(folder)}/ for such a file."
            yield Verdict(Reads.NEVER, _route(question, meeting) + reason, (_start_there(question, folder),))
        else:
            found = _settled(question, agent, load, meeting)
            yield found._replace(reason=f"{found.reason} That is so even for a start in {question.short(folder)}/.")


def _beside(question: Question, agent: Agent) -> Iterator[Verdict]:
    """A touch may bring a file that no start does, such as `.claude/CLAUDE.md` for an agent that knows no `.claude`."""
    touched = question.session(agent, Touch(parent(question.path), None))
    if meeting := question.meeting(agent, touched):
        yield _settled(question, agent, touched, meeting)


def _start_there(question: Question, folder: str) -> str:
    return f"Start {WHO} in {question.short(folder)}/, and it is found."


def _in_a_plugin(question: Question, agent: Agent) -> Verdict | None:
    for load in question.installed(agent):
        if meeting := question.meeting(agent, load):
            found = _settled(question, agent, load, meeting)
            if found.reads is Reads.NEVER:
                return found
            place = question.short(load.launch.plugins[0]) if load.launch.plugins else "."
            plugin = "this repository's plugin" if place == "." else f"the plugin in {place}/"
            advice = f"Install or enable it. Then: {found.reason}"
            return Verdict(Reads.NEVER, f"It belongs to {plugin}, which is not enabled here.", (advice,), found.scope)
    return None


def _never_found(question: Question, agent: Agent, started: Load) -> Verdict:
    if is_toml_command(question):
        return _toml_command(question, agent)
    if stray := misplaced(question.fs, question.project, agent, question.fs.place(question.path)):
        advice = routes.move_to(question, stray.proper) if stray.proper else routes.for_skill(question, agent)
        return Verdict(Reads.NEVER, f"It is {stray.fate.word}: {stray.fate.reason}.", (advice,) if advice else ())
    if failures := remedies.failed_imports(question, agent, (started, *question.started_below(agent))):
        return Verdict(Reads.NEVER, "An `@` import names it, but does not bring it in.", failures)
    if reported := remedies.findings(question, agent, *question.installed(agent)):
        return Verdict(Reads.NEVER, "Its plugin does not register it.", reported)
    reason, advice, is_meant = unsought(question, agent, started)
    return Verdict(Reads.NEVER, reason, (advice,) if advice else (), is_met=is_meant)


def _toml_command(question: Question, agent: Agent) -> Verdict:
    place = place_of_command(question, agent)
    if place is None:
        return Verdict(Reads.NEVER, "It is another agent's command.")
    if isinstance(error := question.fs.read(question.path), ReadError):
        return Verdict(Reads.NEVER, f"It cannot be read: {error.value}.")
    if place is CommandPlace.PUBLISHED:
        return Verdict(Reads.NEVER, "It is a command of an extension, and can be called once that is installed.")
    if place is not CommandPlace.ELSEWHERE:
        enabled = ", with its extension enabled" if place is CommandPlace.INSTALLED else ""
        reason = f"It is a command, and loads only when the user calls it{enabled}. Its text is not checked."
        return Verdict(Reads.ON_REQUEST, reason)
    holder = holder_of_toml_command(question.path) or parent(question.path)
    reason = f"Started at the root, the agent does not look in {question.short(holder)}/ for commands."
    return Verdict(Reads.NEVER, reason, (_start_there(question, holder),))


def _settled(question: Question, agent: Agent, load: Load, meeting: Meeting) -> Verdict:
    """A file that waits is followed until it arrives, or cannot."""
    remedy = remedies.findings(question, agent, load, meeting=meeting)
    if meeting.arrives:
        found = _arrived(question, agent, load, meeting)
    elif meeting.waits:
        found = _awaited(question, agent, load, meeting)
    elif meeting.fate is OWN_SCOPE:
        found = Verdict(Reads.ON_TOUCH, f"{_route(question, meeting)}It loads only by its own `paths`.")
    else:
        found = Verdict(Reads.NEVER, _route(question, meeting) + remedies.explained(meeting))
    usual = remedies.for_fate(question, agent, meeting)
    return found._replace(advice=remedy or usual or found.advice, scope=meeting.scope)


def _arrived(question: Question, agent: Agent, load: Load, meeting: Meeting, touch: Touch | None = None) -> Verdict:
    touch = touch or next(iter(load.launch.touches), None)
    if touch is None:
        when = "at the start"
    elif touch.file:
        when = f"once a matching file is read, such as {question.short(touch.file)}"
    else:
        when = f"once a file in {question.short(touch.folder)}/ is read"
    if meeting.file:
        reason = f"{_route(question, meeting)}It loads {when}.{_cut(meeting)}"
        return Verdict(Reads.ON_TOUCH if touch else Reads.ALWAYS, reason)
    skill, reads = meeting.skill, Reads.ON_TOUCH if touch else Reads.ON_REQUEST
    if skill and skill.reading and (refused := refusal(skill.reading)):
        return Verdict(Reads.NEVER, f"Each call of it fails: {refused}.")
    if skill and not skill.is_listed:
        why = "the model is not told of it" if meeting.fate.word == "hidden" else meeting.fate.reason
        return Verdict(Reads.ON_REQUEST, f"It loads only when the user calls it: {why}.")
    then = "its text loads when it is called" if skill else "its text is the prompt of the subagent"
    name = f" as `{excerpt(skill.name)}`" if skill else ""
    is_plain_command = skill and skill.is_command and meeting.fate.reason.startswith("but it has no ")
    issue = "" if meeting.fate.state is State.LOADED or is_plain_command else f" {remedies.explained(meeting)}"
    return Verdict(reads, f"{_route(question, meeting)}It is listed{name} {when}, and {then}.{issue}")


def _awaited(question: Question, agent: Agent, load: Load, meeting: Meeting) -> Verdict:
    route, file, scope = _route(question, meeting), meeting.file, meeting.scope
    if file and file.activation.trigger in (Trigger.DESCRIPTION, Trigger.MANUAL):
        return Verdict(Reads.ON_REQUEST, route + remedies.sentence(meeting.fate.reason))
    touches = _touches(question, meeting)
    for touch in touches:
        touched = agent.load(question.fs, load.launch._replace(touches=(touch,)))
        if (again := question.meeting(agent, touched)) and again.arrives:
            return _arrived(question, agent, touched, again, touch)
    if touches:
        tried = question.short(touches[0].file or touches[0].folder)
        advice = "Check that no setting denies the read, and that the file lies below the rule's own folder."
        return Verdict(Reads.NEVER, f"{route}Reading {tried}, which matches, does not bring it in.", (advice,))
    has_issue = file and any(issue.kind is LoaderIssueKind.NEVER_ON for issue in file.issues)
    if scope and not has_issue and may_match_unseen(question.fs, question.project.root, scope):
        return Verdict(Reads.ON_TOUCH, f"{route}It waits for a matching file, which only an ignored one could be.")
    return Verdict(Reads.NEVER, f"{route}No file matches its globs.", ("Correct them, or add a file that matches.",))


def _touches(question: Question, meeting: Meeting) -> list[Touch]:
    """Those most likely to bring it in."""
    own, root = meeting.origin, question.project.root
    if meeting.scope is None:
        return [Touch(parent(own), None)]
    home = launch_folder_of(own)
    is_nested = home != root and is_inside(home, root)
    matches = matching_files(question.fs, root, meeting.scope, None if is_nested else _MAX_TRIED)

    def is_atypical(path: str) -> tuple[bool, ...]:
        return path in (own, question.real), not is_inside(path, home), is_prose(path) or name_of(path)[0] == "."

    ordered = sorted(matches, key=is_atypical)
    return [Touch(parent(path), path) for path in ordered[:_MAX_TRIED]]


def _route(question: Question, meeting: Meeting) -> str:
    """How the agent comes upon it, if not by its own name. It ends in a space."""
    if meeting.steps:
        places = [remedies.place(question, s.importer.source.path, s.by.token.span.start) for s in meeting.steps]
        return f"It is imported at {', by way of '.join(reversed(places))}. "
    is_by_name = meeting.path == question.path
    return "" if is_by_name else f"It is found as {question.short(meeting.path)}. "


def _cut(meeting: Meeting) -> str:
    portion = meeting.portion
    if portion is None or portion.room is None:
        return ""
    document, offset = portion.document.locate(portion.room)[0]
    return f" It is cut at line {document.source.lines.line_of(offset) + 1:,}: {meeting.fate.reason}."
