"""All that one agent does with the files at one launch."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from agentreads.files.memo import by_identity
from agentreads.model.activation import ALWAYS, Activation, Scope
from agentreads.model.document import Document
from agentreads.model.finding import Fix, Severity
from agentreads.model.launch import Launch
from agentreads.model.plugin import Plugin
from agentreads.model.skill import NO_SKILLS, SkillSet
from agentreads.model.subagent import NO_SUBAGENTS, SubagentSet
from agentreads.model.usage import Usage
from agentreads.records import Enum, NamedTuple
from agentreads.text.spans import Span


class FileOutcome(Enum):
    LOADED = "loaded"
    ON_DEMAND = "on-demand"  # Waits for its activation.
    DROPPED = "dropped"  # The total overflows.
    TOO_LARGE = "too-large"  # Skipped whole for its own size.
    SHADOWED = "shadowed"
    SYMLINK = "symlink"
    UNREADABLE = "unreadable"
    NEEDS_APPROVAL = "needs-approval"
    ALREADY_LOADED = "already-loaded"
    EMPTY = "empty"
    EXCLUDED = "excluded"
    UNTRUSTED = "untrusted"


@by_identity
class ContextFile(NamedTuple):
    """A file that has a name which the agent looks for, whether or not it loads."""

    path: str  # As found.
    real: str
    outcome: FileOutcome
    document: Document | None = None
    usage: Usage | None = None
    reason: str = ""  # Why it is unreadable or excluded.
    winner: str = ""  # The file that shadows it.
    label: str = ""  # How the agent's wrapper introduces it.
    is_on_touch: bool = False
    sent: tuple[Document, ...] | None = None  # Where each import is a block of its own: those that are sent.
    issues: tuple[LoaderIssue, ...] = ()
    activation: Activation = ALWAYS  # The same while it waits, and once a touch has loaded it.
    remark: str = ""  # How another edition of the agent differs.

    @property
    def is_loaded(self) -> bool:
        return self.outcome is FileOutcome.LOADED

    @property
    def blocks(self) -> tuple[Document, ...]:
        if self.sent is not None:
            return self.sent
        return (self.document,) if self.document and self.outcome is FileOutcome.LOADED else ()


@by_identity
class RuleRun(NamedTuple):
    """Rules in a row that wait for their globs. All launches below them share this one record."""

    rules: tuple[ContextFile, ...]
    folders: frozenset[str]  # Those that hold one of the rules, at any depth, or where its globs start.
    sources: frozenset[str]  # The real paths of the rules and of their imports.


class Folded(NamedTuple):
    """Files in order, where the first rule of each run stands for the whole run."""

    files: tuple[ContextFile, ...]
    runs: Mapping[ContextFile, RuleRun]

    def unfolded(self, is_wanted: Callable[[RuleRun], bool] | None = None) -> tuple[ContextFile, ...]:
        if not self.runs:
            return self.files
        files: list[ContextFile] = []
        for file in self.files:
            run = self.runs.get(file)
            files += run.rules if run and (is_wanted is None or is_wanted(run)) else (file,)
        return tuple(files)


class LoaderIssueKind(Enum):
    ALWAYS_ON = "always-on"  # A rule file's scope is not read.
    NEVER_ON = "never-on"
    STRIPPED = "stripped"  # Prose is taken for frontmatter.
    REPEATED = "repeated"  # Text that arrives by another way too.
    NOT_READ = "not-read"
    UNDISCOVERED = "undiscovered"  # A skill or a command that its plugin does not register.
    PLUGIN = "plugin"  # A manifest drops its plugin, or one of its paths is skipped.
    SETTING = "setting"
    TOLERATED_SETTING = "tolerated-setting"


class LoaderIssue(NamedTuple):
    """A silent failure that a loader records itself. Those with one kind, start and cause merge across agents."""

    kind: LoaderIssueKind
    path: str
    span: Span
    message: str  # Worded with `text.agreement`.
    replacement: str | None = None  # For the span.
    cause: str = ""
    advice: str = ""  # A second sentence, which agents may share though their first ones differ.
    fix_title: str = ""  # Empty: the usual one for the kind.
    is_certain: bool = True  # The replacement is the only possible meaning.
    fix: Fix | None = None  # In place of a replacement, if the edits lie outside the span.
    severity: Severity | None = None  # None: the usual one for the kind.


class ListedRule(NamedTuple):
    """A rule that the model is told of, and not given. The first three are as the model sees them."""

    path: str
    globs: str
    description: str
    real: str  # That of its `ContextFile`, which waits.
    entry: str  # Its part of the prompt, which every request pays for.


class Load(NamedTuple):
    launch: Launch
    files: tuple[ContextFile, ...]  # Those that load stand in prompt order.
    skills: SkillSet = NO_SKILLS
    issues: tuple[LoaderIssue, ...] = ()  # In the agent's own settings.
    total: Usage | None = None
    extra_names: tuple[str, ...] = ()  # Of context files, from the agent's settings.
    extra_globs: tuple[Scope, ...] = ()  # Patterns for more context files, from the agent's settings.
    scoped: tuple[ListedRule, ...] = ()
    plugins: tuple[Plugin, ...] = ()  # Those that load.
    subagents: SubagentSet = NO_SUBAGENTS
    folded: Folded | None = None  # The same as `files`, from an agent that has scoped rules.

    @property
    def folded_files(self) -> tuple[ContextFile, ...]:
        return self.folded.files if self.folded else self.files

    @property
    def runs(self) -> Mapping[ContextFile, RuleRun]:
        return self.folded.runs if self.folded else {}

    def with_outer_rules_folded(self) -> Load:
        """Only the waiting rules that belong to the working folder are all there, and after a touch not even those."""
        if not self.folded or not self.folded.runs:
            return self
        launch = self.launch
        return self._replace(files=self.folded.unfolded(lambda run: not launch.touches and launch.cwd in run.folders))

    @property
    def usages(self) -> list[Usage]:
        """Of the limits on its files, each and together."""
        return [usage for usage in (self.total, *(file.usage for file in self.files)) if usage]

    @property
    def loaded(self) -> list[ContextFile]:
        return [file for file in self.folded_files if file.outcome is FileOutcome.LOADED]


class Passage(NamedTuple):
    """A part of the prompt: a block if it has a document, else the agent's wrapper.

    A block's lines are those of the document's text from `start` on, up to any cut.
    """

    text: str
    document: Document | None = None
    file: ContextFile | None = None
    start: int = 0
