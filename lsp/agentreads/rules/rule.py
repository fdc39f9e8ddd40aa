"""What a rule is, and what its checks are given and give back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, overload

from agentreads.files.memo import by_identity
from agentreads.files.paths import shorten
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix, Place, Severity
from agentreads.model.launch import Host
from agentreads.records import Enum, NamedTuple
from agentreads.text.spans import Span, first_line
from agentreads.text.wording import excerpt

if TYPE_CHECKING:
    from agentreads.authoring.skill_text import SkillText
    from agentreads.model.load import ContextFile, FileOutcome, LoaderIssue, LoaderIssueKind
    from agentreads.model.skill import SkillDefectKind
    from agentreads.rules.imports.verdicts import Attempt, Verdict
    from agentreads.rules.subjects import DefectiveSkill, SharedContext

MAX_ALIKE = 1000  # A file shows 200 findings. A check need not go on past this many in one file.


@by_identity
class Site(NamedTuple):
    """What rules know of the project."""

    root: str
    is_repository: bool
    host: Host
    token_budget: int | None = None
    known: tuple[Agent, ...] = ()  # All agents, checked for or not, less those that need a use and have none.
    has_named_agents: bool = False  # If not, their use is only inferred from traces.
    only: frozenset[str] | None = None  # The codes that are asked about. Other rules may be left out.
    about: frozenset[str] | None = None  # The files that are asked about. The text of others may go unchecked.
    makes_hints: bool = True  # If not, a check may leave out what could only be a hint.
    matches_scopes: bool = True  # If not, no glob is held against the files, which spares a search of the whole tree.
    muted: frozenset[str] = frozenset()  # Without hints: the agents whose own findings would be lowered to one.

    def short(self, path: str) -> str:
        return excerpt(shorten(path, self.root, self.host.home), 160)


class Context(NamedTuple):
    fs: Snapshot
    site: Site
    agent: Agent

    def short(self, path: str) -> str:
        return self.site.short(path)

    def top(self, path: str) -> Span:
        """What a finding about a whole file spans."""
        return first_line(self.fs.text(path))


class Problem(NamedTuple):
    """What one check found for one agent. Those with the same rule, start and cause merge into a finding."""

    path: str
    span: Span
    sentences: tuple[str, ...]  # See `text.agreement`.
    fixes: tuple[Fix, ...] = ()
    severity: Severity | None = None  # None: the rule's.
    severity_in_use: Severity | None = None  # Replaces `severity` if the agent is in use.
    cause: str = ""
    related: tuple[Place, ...] = ()
    lost: tuple[Place, ...] = ()
    echoes: tuple[Place, ...] = ()  # Places in other files where the editor repeats it.
    once_per: str = ""  # A file or folder that gets only one finding of this rule.
    point: str = ""  # What it says of the whole project. All places with one rule and point make one finding.
    is_for_everyone: bool = False  # As the rule's own flag, where only some of its cases are.
    meant: str = ""  # A file that loads where case is ignored, and so is checked too.


class FixGuard(Enum):
    """When a rule's fixes would break something for an agent that the finding does not hit."""

    NONE = "none"
    IMPORT_WORKS_ELSEWHERE = "another agent loads this import"
    FILE_READ_ELSEWHERE = "another agent reads this file"


Given = TypeVar("Given")
Subject = TypeVar("Subject")
Check = Callable[[Given, Subject], Iterable[Problem]]
Register = Callable[[Check[Given, Subject]], Check[Given, Subject]]

RULES: dict[str, Rule] = {}
CHECKS: dict[object, list[tuple[Rule, Check[Any, Any]]]] = {}


class Rule:
    """The first line of `manual` is the summary. The rest is Markdown."""

    def __init__(
        self,
        code: str,
        severity: Severity,
        manual: str,
        *,
        is_for_everyone: bool = False,  # It is wrong whichever agent is used, and so never lowered below a warning.
        gives_way: bool = False,  # To any other finding that starts at the same place.
        needs_use: bool = False,  # It is reported only for an agent in use.
        is_only_hint: bool = False,  # No problem of it is more, unless the settings raise it.
        guard: FixGuard = FixGuard.NONE,
    ) -> None:
        self.code = code
        self.severity = severity
        self.is_for_everyone = is_for_everyone
        self.gives_way = gives_way
        self.needs_use = needs_use
        self.is_only_hint = is_only_hint
        self.guard = guard
        self.is_about_token = code.startswith("import-")
        self._manual = manual
        RULES[code] = self

    def __reduce__(self) -> tuple[Callable[[str], Rule], tuple[str]]:
        """Between processes, a rule travels as its code."""
        return _by_code, (self.code,)

    @property
    def summary(self) -> str:
        return self._manual.partition("\n")[0]

    @property
    def manual(self) -> str:
        from textwrap import dedent

        return f"{self.summary}\n{dedent(self._manual[len(self.summary) + 1 :])}".strip()

    @overload
    def on(self, verdict: Verdict, /) -> Register[Context, Attempt]: ...
    @overload
    def on(self, outcome: FileOutcome, /, *more: FileOutcome) -> Register[Context, ContextFile]: ...
    @overload
    def on(self, kind: LoaderIssueKind, /, *more: LoaderIssueKind) -> Register[Context, LoaderIssue]: ...
    @overload
    def on(self, kind: SkillDefectKind, /, *more: SkillDefectKind) -> Register[Context, DefectiveSkill]: ...
    @overload
    def on(self, subject: type[SkillText], /) -> Register[SharedContext, SkillText]: ...  # type: ignore[overload-overlap]
    @overload
    def on(self, subject: type[Subject], /) -> Register[Context, Subject]: ...
    def on(self, *triggers: object) -> Register[Any, Any]:
        """Run the check on each subject of these kinds. `rules.subjects` lists them."""

        def register(check: Check[Any, Any]) -> Check[Any, Any]:
            for trigger in triggers:
                CHECKS.setdefault(trigger, []).append((self, check))
            return check

        return register


def _by_code(code: str) -> Rule:
    return RULES[code]
