"""What the rest of the program knows of an agent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from agentreads.files.memo import by_identity
from agentreads.files.snapshot import Snapshot
from agentreads.model.call import Templating
from agentreads.model.document import Document, Token
from agentreads.model.file_pattern import FilePattern, Role
from agentreads.model.launch import Host, Launch
from agentreads.model.load import Load, Passage
from agentreads.model.skill import SKILL_FILE, Reading, Skill
from agentreads.model.subagent import Definition
from agentreads.records import NamedTuple


class Importing(NamedTuple):
    scan: Callable[[str], tuple[Token, ...]]
    max_depth: int
    pastes: bool  # False: the token stays, and the target is a block of its own, once.
    code_rule: str  # How it tells code from prose.
    remark: str = ""  # On an import that works: how another edition of the agent differs.


class Hiding(NamedTuple):
    """An agent's own way to keep a skill from the model, outside the frontmatter."""

    is_set: Callable[[Snapshot, str], bool]  # For the skill in this folder.
    file: str  # From that folder.
    how: str
    text: str  # A whole file that does it.


class Naming(NamedTuple):
    """The setting that gives an agent more names for its context files."""

    file: str  # From the project's root.
    keys: tuple[str, ...]


class Skills(NamedTuple):
    roots: tuple[str, ...]  # Relative to a project's folder.
    reach: str  # Where in a root it looks.
    read: Callable[[Snapshot, str], Reading]
    names_are_unique: bool
    entry: Callable[[Skill, Host], str]  # A skill's part of the listing.
    invoke: Callable[[Reading, str], str]  # What the model gets when the skill runs with these arguments.
    fields: Mapping[str, str]  # The keys that it acts on, and what it does with each.
    arguments: str  # What it does with `$ARGUMENTS`.
    namesakes_race: bool = False  # Which of two skills with one name loads differs from run to run.
    warns_of: tuple[str, ...] = ()  # Keys that it does not act on, and tells its user so.
    hiding: Hiding | None = None
    templating: Templating | None = None
    borrows_roots: bool = False  # It reads other agents' roots too, where installers put their variants of a skill.
    describing: str = ""  # The setting that puts descriptions into a listing that has none by default.


class Subagents(NamedTuple):
    read: Callable[[Snapshot, str, str], Definition]  # A file, and the name of its plugin if it has one.
    fields: Mapping[str, str]  # The keys that it acts on, and what it does with each.
    tools: tuple[str, ...]  # The usual ones. There are more.


class Plugins(NamedTuple):
    """How it would load what a repository publishes for it."""

    mark: str  # The entry that a plugin's folder, or a marketplace's, has.
    # For the launch's one plugin folder, given the published folders from the root down to it.
    installed: Callable[[Snapshot, Launch, tuple[str, ...]], tuple[Load, ...]]
    offered: Callable[[Snapshot, str], tuple[str, ...]] | None = None  # The folders that a marketplace names.
    registers_skills: bool = False  # False: the skills in it are judged like any outside a root.


@by_identity
class Agent(NamedTuple):
    name: str
    title: str
    version: str
    traces: tuple[str, ...]  # Paths from a repository's root that show it in use. `*` ends a prefix, `/` a folder.
    variables: tuple[str, ...]
    home_folder: Callable[[Host], str | None]
    files: tuple[FilePattern, ...]  # All but its skills, which `skills.roots` gives.
    load: Callable[[Snapshot, Launch], Load]
    read_alone: Callable[[Snapshot, Launch, str], Document | None]  # A file as it would read it, were it loaded.
    prompt: Callable[[Load], Iterable[Passage]]
    loads_on_touch: bool = False
    importing: Importing | None = None
    naming: Naming | None = None
    skills: Skills | None = None
    subagents: Subagents | None = None
    plugins: Plugins | None = None
    toml_commands: str = ""  # Where a project or a home has them. No loader reads those.
    summary: Callable[[Load], str] | None = None  # Its own startup line.
    false_traces: tuple[str, ...] = ()  # Another program's files. A folder that holds only these is no trace.
    signs: tuple[str, ...] = ()  # As `traces`, but other agents read these too: they only make its use likely.
    needs_use: bool = False  # It is simulated only where it is named or traced.
    was_run: bool = True  # False: its loader was only read, and no recording holds the model to it.
    shares_limit: bool = False  # What an outer file adds may cost the text of another, at a launch further down.
    puts_inner_first: bool = False  # By design a nested file precedes the outer one, whatever their names.

    @property
    @cache  # noqa: B019  Agents live as long as the program.
    def patterns(self) -> tuple[FilePattern, ...]:
        roots = self.skills.roots if self.skills else ()
        return (*self.files, *(FilePattern(Role.SKILL, f"{root}/**/{SKILL_FILE}") for root in roots))

    @cache  # noqa: B019
    def marks(self, *roles: Role) -> tuple[str, ...]:
        """The files and folders with these roles, relative to a project's folder."""
        return tuple([pattern.mark for pattern in self.patterns if pattern.role in roles])

    @property
    def context_names(self) -> tuple[str, ...]:
        return self.marks(Role.CONTEXT)
