"""Tokens whose target the agent will not read."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.import_paths import spelling
from agentreads.files.paths import is_inside
from agentreads.model.finding import Severity
from agentreads.rules.imports.edits import backticks, respell
from agentreads.rules.imports.unresolved import not_loaded
from agentreads.rules.imports.verdicts import Attempt, Verdict
from agentreads.rules.rule import Context, FixGuard, Problem, Rule
from agentreads.text.agreement import HAS, WHO, S

OUTSIDE = Rule(
    "import-outside-boundary",
    Severity.ERROR,
    """The target lies outside the folder that the agent imports from.

    Radian and Gemini CLI import only from inside the repository, and for a global file from their own folder.
    Outside a repository the boundary is the folder where they start. A path leaves it by `..`, by being absolute, or
    through a linked folder. Neither expands `~`.

    Fix: backticks, which leave a plain mention (unsafe).
    """,
    guard=FixGuard.IMPORT_WORKS_ELSEWHERE,
)


@OUTSIDE.on(Verdict.OUTSIDE)
def _outside(context: Context, attempt: Attempt) -> Iterator[Problem]:
    site, boundary = context.site, attempt.document.boundary
    if boundary == site.root and site.is_repository:
        where = "the repository"
    elif is_inside(boundary, site.root) and not site.is_repository:
        where = "the folder where the agent starts, which is the boundary as there is no repository"
    else:
        where = context.short(boundary)
    how = "~ is not expanded, and imports must lie inside" if attempt.intent.path[:2] == "~/" else "it leads outside"
    sentences = (f"{attempt.shown} is not imported by {WHO}: {how} {where}.", "Move the file inside, or copy its text.")
    yield Problem(attempt.path, attempt.span, sentences, backticks(attempt, is_certain=False))


NEEDS_APPROVAL = Rule(
    "import-needs-approval",
    Severity.INFO,
    """The target is outside the folder where the agent was started, so the agent asks first.

    Until the user approves, Claude Code leaves such imports out, and a run with no one to ask never loads them. This
    also hits the root file's own imports when Claude Code starts in a subfolder that has instructions of its own. A
    symlink in the file's place needs no approval. Reported once per file.
    """,
)


@NEEDS_APPROVAL.on(Verdict.NEEDS_APPROVAL)
def _needs_approval(context: Context, attempt: Attempt) -> Iterator[Problem]:
    if attempt.intent.target and is_inside(attempt.intent.target, context.site.root):
        sentence = f"Started in a subfolder, {WHO} load{S} {attempt.shown} only once the user approves outside imports."
    else:
        sentence = f"{attempt.shown} is outside the project, so {WHO} load{S} it only once the user approves."
    yield Problem(attempt.path, attempt.span, (sentence,), once_per=attempt.path)


SYMLINK = Rule(
    "import-symlink",
    Severity.ERROR,
    """The target is a symbolic link, which the agent refuses.

    Radian opens the last part of a path without following links. Linked folders on the way are fine.

    Fix: the real file's path (safe).
    """,
)


@SYMLINK.on(Verdict.SYMLINK)
def _symlink(context: Context, attempt: Attempt) -> Iterator[Problem]:
    real = attempt.item.target if attempt.item else attempt.intent.target
    path = spelling(real, attempt.base)
    sentences = (f"{attempt.shown} is not imported by {WHO}: it is a symbolic link.", not_loaded(context, real))
    yield Problem(attempt.path, attempt.span, sentences, (respell(attempt, path, is_certain=True),) if path else ())


TOO_DEEP = Rule(
    "import-too-deep",
    Severity.ERROR,
    """The import is nested deeper than the agent follows.

    Radian and Claude Code follow four levels, and Gemini CLI five. Deeper tokens stay literal, with no message.
    Import the file from one that is nearer the top.
    """,
)


@TOO_DEEP.on(Verdict.TOO_DEEP)
def _too_deep(context: Context, attempt: Attempt) -> Iterator[Problem]:
    depth = context.agent.importing.max_depth if context.agent.importing else 0
    sentences = (
        f"{attempt.shown} stays literal in {WHO}, which follow{S} only {depth} levels of imports.",
        "Import it from a file nearer the top.",
    )
    yield Problem(attempt.path, attempt.span, sentences)


UNREADABLE = Rule(
    "import-unreadable",
    Severity.ERROR,
    """The target is there, but the agent cannot read it.

    Permission is denied, it is not a regular file, or the agent skips its type: Claude Code imports only extensions
    that it knows as text, and no file over 4 MiB.
    """,
)


@UNREADABLE.on(Verdict.UNREADABLE)
def _unreadable(context: Context, attempt: Attempt) -> Iterator[Problem]:
    reason = attempt.item.reason if attempt.item else ""
    yield Problem(attempt.path, attempt.span, (f"{attempt.shown} is not imported by {WHO}: {reason}.",))


DIRECTORY = Rule(
    "import-directory",
    Severity.INFO,
    """The target is a folder.

    No agent imports a folder's files. Import each one, or name the folder in backticks.

    Fix: backticks (safe).
    """,
    guard=FixGuard.IMPORT_WORKS_ELSEWHERE,
)


@DIRECTORY.on(Verdict.DIRECTORY)
def _directory(context: Context, attempt: Attempt) -> Iterator[Problem]:
    sentences = (f"{attempt.shown} is a folder, so {WHO} import{S} nothing here.", "Import its files one by one.")
    yield Problem(attempt.path, attempt.span, sentences, backticks(attempt, is_certain=True))


UNSUPPORTED = Rule(
    "import-unsupported",
    Severity.INFO,
    """The agent has no imports.

    cast, Codex and Cursor send `@docs/build.md` as those characters, and so does Copilot CLI in a rule or in
    `GEMINI.md`. The model may open the file, or may not. Put what every agent must know in the file itself.
    Reported once per file, and as a warning if that agent is in use.
    """,
    gives_way=True,
)


@UNSUPPORTED.on(Verdict.UNSUPPORTED)
def _unsupported(context: Context, attempt: Attempt) -> Iterator[Problem]:
    where = f" in {attempt.document.literal_in}" if attempt.document.literal_in else ""
    sentences = (
        f"{WHO} {HAS} no imports{where}: the model gets {attempt.shown} as written, not the file.",
        "Put what it must know in this file.",
    )
    yield Problem(attempt.path, attempt.span, sentences, severity_in_use=Severity.WARNING, once_per=attempt.path)
