"""Hovers on what a call of a skill fills in, runs or attaches."""

from __future__ import annotations

from agentreads.analysis.arrival.reasons import name_from
from agentreads.analysis.per_file.readers import FileView, SkillUse
from agentreads.features.markup import by_agent, code, escaped
from agentreads.model.call import Slot, SlotKind, Templating
from agentreads.model.launch import Launch
from agentreads.text.spans import Span
from agentreads.text.wording import count, excerpt

_ALL = "$ARGUMENTS"
_PLAIN = "Plain text."
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def about_slot(view: FileView, offset: int) -> tuple[Span, str] | None:
    slots = [(use, _slot_at(view, use, offset)) for use in (*view.skills, *view.commands)]
    start = view.source.text.find(_ALL, max(0, offset - len(_ALL) + 1), offset + len(_ALL))
    span = next((slot.span for _, slot in slots if slot), Span(start, start + len(_ALL)) if start >= 0 else None)
    if span is None:
        return None
    written = span.of(view.source.text)
    answers = [(use.agent.title, _answer(view, use, slot, written)) for use, slot in slots]
    return span, f"{code(excerpt(written))}\n\n{by_agent('What it does with it', answers)}"


def _slot_at(view: FileView, use: SkillUse, offset: int) -> Slot | None:
    """The innermost: a command or a path may hold a placeholder."""
    own = use.agent.skills and use.agent.skills.templating
    scanners = (own.placeholders, own.variables, own.attachments, own.commands) if own else ()
    return next((slot for scan in scanners for slot in view.source.parsed(scan) if slot.span.holds(offset)), None)


def _answer(view: FileView, use: SkillUse, slot: Slot | None, written: str) -> str:
    skills = use.agent.skills
    if slot is None or skills is None or skills.templating is None or slot.kind is SlotKind.ARGUMENTS:
        return skills.arguments if skills and _ALL in written else _PLAIN
    launch = use.load.launch if use.load else view.project.launch(view.project.root)
    if slot.kind is SlotKind.INERT:
        return f"Not replaced: {escaped(slot.value)}."
    if slot.kind is SlotKind.COMMAND:
        return "Runs at each call, and its output takes its place. If it fails or needs approval, the call fails."
    if slot.kind is SlotKind.VARIABLE:
        value = skills.templating.values(launch, use.skill).get(slot.value)
        return f"Replaced, here by {code(excerpt(value, 200))}." if value else "Stays as it is: it has no value here."
    if slot.kind is SlotKind.ATTACHMENT:
        return _attachment(view, use, skills.templating, launch, written)
    return _word(slot)


def _word(slot: Slot) -> str:
    which = f"The {_ORDINALS[slot.word]} word" if slot.word < len(_ORDINALS) else f"Word {slot.word + 1:,}"
    counting = "" if slot.value else ", since counting starts at 0"
    short = f"With fewer than {count(slot.word + 1, 'word')}" if slot.word else "With no arguments"
    fate = "is empty" if slot.value else "stays as it is"
    return f"{which} of the arguments{counting}. {short}, it {fate}. A backslash before it keeps it as text."


def _attachment(view: FileView, use: SkillUse, templating: Templating, launch: Launch, written: str) -> str:
    if attached := templating.complete(view.fs, launch, use.skill, written).attached:
        return f"Attaches {code(name_from(launch, attached[-1]))} at each call."
    if any(slot.kind is not SlotKind.INERT for slot in templating.placeholders(written)):
        return "Attaches the file that the arguments name, from the working folder."
    return "Attaches nothing: the path starts at the working folder, and leads to no file that can be sent."
