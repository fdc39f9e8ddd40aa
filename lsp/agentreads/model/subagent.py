"""Subagents as one agent finds and reads them."""

from __future__ import annotations

from agentreads.files.memo import by_identity
from agentreads.files.source import Source
from agentreads.records import Enum, NamedTuple


class SubagentDefectKind(Enum):
    UNREADABLE = "unreadable"
    TOO_LARGE = "too-large"
    NO_FRONTMATTER = "no-frontmatter"
    BAD_FRONTMATTER = "bad-frontmatter"
    NAME = "name"
    DESCRIPTION = "description"
    HOOKS = "hooks"


class SubagentDefect(NamedTuple):
    kind: SubagentDefectKind
    reason: str  # A clause, such as "it has no `name`". It holds none of the user's text.
    key: str = ""  # The field that is wrong.
    offset: int = 0  # Of an error in the YAML.


@by_identity
class Definition(NamedTuple):
    """One subagent's file, whatever other subagents there are."""

    path: str  # As found.
    source: Source | None
    plugin: str = ""  # The name of the one that brings it.
    name: str = ""  # Without a plugin's prefix.
    description: str = ""  # As it is listed.
    tools: str = ""  # As they are listed.
    defects: tuple[SubagentDefect, ...] = ()
    is_skipped: bool = False  # A plugin's is listed despite its defects.
    granted: tuple[str, ...] | None = None  # The tools that it asks for. None: all.
    denied: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()  # To preload.
    body_start: int = 0


class SubagentStatus(Enum):
    LISTED = "listed"
    SHADOWED = "shadowed"
    DENIED = "denied"
    SKIPPED = "skipped"


class Subagent(NamedTuple):
    name: str
    status: SubagentStatus
    definition: Definition | None = None  # None for a built-in one.
    winner: str = ""  # The file that took its name.

    @property
    def is_listed(self) -> bool:
        return self.status is SubagentStatus.LISTED

    @property
    def source(self) -> Source | None:
        return self.definition and self.definition.source

    @property
    def entry(self) -> str:
        """Its part of the listing. That of a built-in one is the agent's own prompt, and is not counted."""
        own = self.definition
        return f"- {self.name}: {own.description} (Tools: {own.tools})\n" if own and self.is_listed else ""


@by_identity
class SubagentSet(NamedTuple):
    all: tuple[Subagent, ...] = ()

    @property
    def defined(self) -> list[tuple[Subagent, Definition]]:
        """Those that have a file."""
        return [(each, each.definition) for each in self.all if each.definition]

    @property
    def listing(self) -> str:
        return "".join(each.entry for each in self.all)

    def at(self, path: str) -> Subagent | None:
        """The one whose file has this real path. Of several links to it, one that is listed."""
        found = (each for each in self.all if each.source and each.source.path == path)
        return max(found, key=lambda each: each.is_listed, default=None)


NO_SUBAGENTS = SubagentSet()
