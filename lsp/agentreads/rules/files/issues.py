"""Silent failures that a loader records itself. It words them; these rules give them a code."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.paths import is_inside
from agentreads.model.finding import TOLERATED, Fix, Severity
from agentreads.model.load import ContextFile, FileOutcome, LoaderIssue, LoaderIssueKind
from agentreads.rules.files.not_read import NOT_READ
from agentreads.rules.files.passed_over import REPEATED
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit, Span

SCOPE_IGNORED = Rule(
    "rule-scope-ignored",
    Severity.WARNING,
    """A rule file is always on, or never on, against what its frontmatter says.

    Always on: `globs:` or `applyTo:` in place of `paths:`, an unquoted `- **/*.ts`, a missing `---` or colon.
    Never on: a pattern that starts with `./`, or has `(a|b)` or `[id]`; a link to a file outside the project.

    [Copilot CLI](agents/copilot.md#findings) and [Cursor](agents/cursor.md#findings) have their own cases.

    Fix: correct the frontmatter (safe, unless a line has two possible meanings, or a rule that is always on would then
    match no file: the title says so).
    """,
)

TEXT_STRIPPED = Rule(
    "file-text-stripped",
    Severity.WARNING,
    """Prose at the top of a file is taken for frontmatter, and dropped.

    If an instruction file starts with a `---` rule, Claude Code removes everything up to the next `---`.

    Fix: write the rule as `***` (safe, unless a line looks like a field).
    """,
)

CONFIG_INVALID = Rule(
    "agent-config-invalid",
    Severity.WARNING,
    """An agent's own settings do not do what they look like.

    The file does not parse, a value that steers loading has the wrong type, a root in Radian's `extra_paths` is
    missing, or a name in `disabled` has no effect. Radian's manual says that `disabled` turns off single skills, but
    the program applies it to its built-in skills only. A missing `schema_version` is info: the manual shows none,
    though the program's source asks for one.
    """,
)


@SCOPE_IGNORED.on(LoaderIssueKind.ALWAYS_ON, LoaderIssueKind.NEVER_ON)
@REPEATED.on(LoaderIssueKind.REPEATED)
@NOT_READ.on(LoaderIssueKind.NOT_READ)
@TEXT_STRIPPED.on(LoaderIssueKind.STRIPPED)
@CONFIG_INVALID.on(LoaderIssueKind.SETTING, LoaderIssueKind.TOLERATED_SETTING)
def report_issue(context: Context, issue: LoaderIssue) -> Iterator[Problem]:
    fixes = [issue.fix] if issue.fix else []
    if issue.replacement is not None:
        title = "Write the rule as ***" if issue.kind is LoaderIssueKind.STRIPPED else "Correct the scope"
        edit = Edit(issue.path, issue.span, issue.replacement)
        fixes.append(Fix(issue.fix_title or title, issue.is_certain, (edit,)))
    severity, in_use = TOLERATED if issue.kind is LoaderIssueKind.TOLERATED_SETTING else (issue.severity, None)
    sentences = (issue.message, issue.advice) if issue.advice else (issue.message,)
    cause = f"{issue.kind.value} {issue.cause}"
    yield Problem(issue.path, issue.span, sentences, tuple(fixes), severity, in_use, cause=cause)


@SCOPE_IGNORED.on(FileOutcome.NEEDS_APPROVAL)
def _linked_outside(context: Context, file: ContextFile) -> Iterator[Problem]:
    if not is_inside(file.real, context.site.root):
        place = context.fs.place(file.path)
        sentence = f"{WHO} skip{S} this rule unless the user has approved outside imports: it links out of the project."
        if is_inside(place, context.site.root):
            yield Problem(place, Span(0, 0), (sentence,))
