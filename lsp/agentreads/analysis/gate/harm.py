"""What an edit would cost."""

from __future__ import annotations

from enum import auto

from agentreads.records import Enum, NamedTuple

IN_A_SUBFOLDER = " started in a subfolder"


class HarmKind(Enum):
    WORDS = auto()  # Some of the author's go, or land in another field.
    RENDERING = auto()
    TEXT_LOST = auto()  # An agent no longer gets a part of a file.
    FILE_LOST = auto()  # An agent no longer gets a whole file, import, skill or scope.
    REPEAT = auto()
    SHARED_NAME = auto()
    TWIN = auto()  # Two names would differ only in case.
    DEAD_LINK = auto()
    EXPOSURE = auto()  # Git would see what it ignores now.
    CONCEALMENT = auto()  # Git would ignore what it sees now.
    FINDING_STAYS = auto()


class Harm(NamedTuple):
    kind: HarmKind
    text: str  # Completes "it would ...". Users' text in it has passed `excerpt`.
    agents: tuple[str, ...] = ()  # The titles of those that stand in for "it".
