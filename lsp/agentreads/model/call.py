"""A skill when it is called: what in its text is more than words, and the message that the model gets."""

from __future__ import annotations

from collections.abc import Callable

from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import Skill
from agentreads.records import Enum, NamedTuple
from agentreads.text.spans import Span

SKILL_FOLDER = "CLAUDE_SKILL_DIR"  # The variable for the folder of a skill.
PLUGIN_FOLDER = "CLAUDE_PLUGIN_ROOT"


class SlotKind(Enum):
    ARGUMENTS = "arguments"  # All of them.
    DIGIT = "digit"  # One word, written as shell, SQL and prices are too.
    WORD = "word"  # One word, by a name or an index that means nothing else.
    INERT = "inert"  # It looks like a placeholder, and is not replaced.
    VARIABLE = "variable"
    COMMAND = "command"
    ATTACHMENT = "attachment"


class Slot(NamedTuple):
    kind: SlotKind
    span: Span
    value: str = ""  # A variable's name, a command, or a path. Of an inert one: why it is.
    word: int = 0  # Counted from 0.


class Message(NamedTuple):
    text: str  # Commands stand as they are written, where their output would.
    commands: tuple[Slot, ...] = ()  # Their spans are in `text`.
    attached: tuple[str, ...] = ()  # Files and folders.
    touched: tuple[str, ...] = ()  # Files that count as read, whether or not they are attached.


class Templating(NamedTuple):
    """Of an agent that does more with a body than put the arguments in. The scanners take a whole file's text."""

    signs: str  # A text with none of these characters has no slot.
    placeholders: Callable[[str], tuple[Slot, ...]]
    variables: Callable[[str], tuple[Slot, ...]]
    commands: Callable[[str], tuple[Slot, ...]]
    attachments: Callable[[str], tuple[Slot, ...]]
    values: Callable[[Launch, Skill], dict[str, str]]  # Of the variables. One that is not here stays as it is.
    find: Callable[[Snapshot, Load, str], Skill | None]  # The skill that a user's call by this name runs.
    complete: Callable[[Snapshot, Launch, Skill, str], Message]  # From what `Skills.invoke` gives.
