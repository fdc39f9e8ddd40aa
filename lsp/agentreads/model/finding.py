"""What is reported to the author."""

from __future__ import annotations

from enum import IntEnum

from agentreads.records import NamedTuple
from agentreads.text.spans import Edit, Span


class Severity(IntEnum):
    HINT = 1
    INFO = 2
    WARNING = 3
    ERROR = 4

    @property
    def label(self) -> str:
        return self.name.lower()


class Place(NamedTuple):
    path: str
    span: Span
    message: str = ""


class Move(NamedTuple):
    old: str
    new: str


class NewFile(NamedTuple):
    path: str
    text: str


class NewLink(NamedTuple):
    path: str
    link: str  # What the symbolic link holds: a path from its folder, with forward slashes.


class Fix(NamedTuple):
    """Any change to the user's files. Edits name each file as it is before the moves."""

    title: str
    is_certain: bool  # It has one possible meaning. Otherwise it is a guess, and its title says what it does.
    edits: tuple[Edit, ...] = ()
    moves: tuple[Move, ...] = ()
    # Findings in the same files may have the same cause, or a fix that undoes this one: check again before those.
    stands_alone: bool = False
    creates: tuple[NewFile, ...] = ()
    links: tuple[NewLink, ...] = ()
    has_equals: bool = False  # If the gate withholds it, the finding's next fix is as good.
    is_safe: bool = False  # Only the gate says so.
    cost: str = ""  # What the gate has added to the title, in brackets.

    @property
    def plain_title(self) -> str:
        return self.title.removesuffix(f" ({self.cost})")

    @property
    def new_texts(self) -> list[str]:
        return [*(edit.text for edit in self.edits), *(new.text for new in self.creates)]

    @property
    def new_paths(self) -> list[str]:
        return [path for path, _ in (*self.creates, *self.links)]


class Withheld(NamedTuple):
    """A fix that the gate does not let through."""

    title: str
    reason: str


class Finding(NamedTuple):
    path: str  # The real file, or the link where the link is the problem.
    span: Span
    code: str
    severity: Severity
    message: str
    agents: tuple[str, ...]
    related: tuple[Place, ...] = ()
    fixes: tuple[Fix, ...] = ()  # Best first.
    via: tuple[Place, ...] = ()  # Where the editor repeats it, such as on the import that leads to this file.
    lost: tuple[Place, ...] = ()  # Text that a size limit keeps from the model.
    withheld: tuple[Withheld, ...] = ()
    is_in_baseline: bool = False


# A problem's two severities, for what an agent's manual forbids and its program accepts.
TOLERATED = (Severity.HINT, Severity.INFO)

SUPPRESSION_MARK = "agentreads-ignore"
