"""Tokens that lead to no file."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.import_intent import Meaning
from agentreads.authoring.import_paths import importable, spelling
from agentreads.authoring.nearby import MAX_GUESSES, as_listed, nearest_path, works_only_where
from agentreads.files.paths import has_drive, is_inside, join, name_of, parent, relative, resolve
from agentreads.model.file_pattern import Role, glob_matches
from agentreads.model.finding import Fix, Severity
from agentreads.rules.imports.edits import backticks, out_of_emphasis, respell
from agentreads.rules.imports.verdicts import Attempt, Verdict
from agentreads.rules.rule import Context, FixGuard, Problem, Rule
from agentreads.syntax.prose import is_prose
from agentreads.text.agreement import WHO, S, verb
from agentreads.text.secrets import is_env_file
from agentreads.text.spans import insertion
from agentreads.text.wording import excerpt, size

MISSING = Rule(
    "import-missing",
    Severity.ERROR,
    """The target of an `@path` import does not exist.

    The model gets the bare token, or an error comment, in place of the instructions. A path starts from the folder
    of the file that holds it, not from the repository root: `@docs/test.md` in `docs/build.md` means
    `docs/docs/test.md`.

    A path in another case than the file's, such as `@Docs/A.md` for `docs/a.md`, works on Windows and macOS and fails
    on Linux. It is reported on every system, the file is checked as if it loaded, and the fix is its spelling (safe).

    Most `@` in real files are not imports. The first row that fits a token that leads nowhere decides:

    | The token | Finding |
    |---|---|
    | Stands in Markdown code or a comment | a hint |
    | Names, from the repository root, a rule that the agent loads by itself | a hint |
    | Names an existing file from the repository root, with backslashes, or with the words after it | an error |
    | Has template marks (`@<name>.md`, `@YYYY-MM-DD/spec.md`), or stands in indented code | a hint |
    | Stands alone on its line, in a file of prose | an error |
    | Is a placeholder (`@path/to/file.md`), an npm scope, an alias (`@/components/ui`) or a mention | a hint |
    | Starts with `./`, `../` or `~/`; ends in `.md`, `.mdc` or `.txt`; has a slash and a known extension | an error |
    | Anything else | a hint |

    Fixes: the path from this file, if it was written from the root or with backslashes (safe); the nearest name, or
    backticks (unsafe). No import rule offers a fix in an imported file of code or data.
    """,
    guard=FixGuard.IMPORT_WORKS_ELSEWHERE,
)


@MISSING.on(Verdict.MISSING)
def _missing(context: Context, attempt: Attempt) -> Iterator[Problem]:
    intent = attempt.intent
    lead = f"{attempt.shown} is not imported by {WHO}:"
    listed = as_listed(context.fs, attempt.base, intent.path)
    meant = _in_project(context, attempt, listed) if listed else ""
    is_dead = False
    if listed and meant:
        sentences = (f"{attempt.shown} {works_only_where(intent.path, listed)}.", f"Elsewhere {WHO} skip{S} it.")
        path = _to_import(context, attempt, listed)
        is_certain = intent.meaning is not Meaning.FROM_ROOT
        fixes: tuple[Fix, ...] = (respell(attempt, path, is_certain=is_certain),) if path else ()
    elif intent.meaning is Meaning.FROM_ROOT and _is_own_rule(context, intent.target):
        sentences = (f"{lead} paths start from this file.", "It names a rule, which loads by itself when it applies.")
        yield Problem(attempt.path, attempt.span, sentences, severity=Severity.HINT, cause="rule")
        return
    elif intent.meaning is Meaning.FROM_ROOT:
        would_load = intent.target != attempt.path and is_inside(
            intent.target, attempt.document.boundary or context.site.root
        )
        # Read through a link in another folder, it may be right where it lies.
        is_right = resolve(parent(attempt.path), intent.path) == intent.target
        path = spelling(intent.target, attempt.base) if would_load and not is_right else None
        root = "the repository root" if context.site.is_repository else "the top folder (there is no repository)"
        why = "a leading / starts from the system's root" if intent.path[0] == "/" else "paths start from this file"
        sentences = (f"{lead} {why}, not from {root}.", not_loaded(context, intent.target))
        fixes = (respell(attempt, path, is_certain=True),) if path else ()
    elif intent.meaning is Meaning.WITH_SPACES:
        why = f"{lead} the path ends at the first space."
        sentences, fixes = (why, f"{not_loaded(context, intent.target)} Give it a name without spaces."), ()
    elif intent.meaning is Meaning.BACKSLASHES:
        why = f"{lead} backslashes separate folders only on Windows, and there not for every agent."
        sentences = (why, f"{not_loaded(context, intent.target)} Write forward slashes.")
        path = spelling(intent.target, attempt.base) if is_inside(intent.target, context.site.root) else None
        fixes = (respell(attempt, path, is_certain=True),) if path else ()
    elif has_drive(intent.path):
        why = f"{lead} it names a place on one Windows machine."
        sentences = (why, "Write the path from this file, with forward slashes.")
        fixes = backticks(attempt, is_certain=False)
    else:
        target = resolve(attempt.base, intent.path)
        why = "is a link that leads nowhere" if context.fs.entry(target).is_link else "does not exist"
        guess = _guess(context, attempt) if attempt.rank < MAX_GUESSES else None
        advice = f"Did you mean {excerpt(guess)}?" if guess else "Correct the path, or put it in backticks."
        sentences, is_dead = (f"{lead} {context.short(target)} {why}.", advice), True
        fixes = (respell(attempt, guess, is_certain=False),) if guess else ()
        fixes += backticks(attempt, is_certain=False)
    yield Problem(attempt.path, attempt.span, sentences, fixes, meant=meant, is_for_everyone=is_dead)


def _is_own_rule(context: Context, target: str) -> bool:
    path = relative(target, context.site.root)
    return any(pattern.role is Role.RULE and glob_matches(pattern.glob, path) for pattern in context.agent.files)


def _guess(context: Context, attempt: Attempt) -> str | None:
    path = nearest_path(context.fs, attempt.base, attempt.intent.path)
    return path and _to_import(context, attempt, path)


def _in_project(context: Context, attempt: Attempt, path: str) -> str:
    entry = context.fs.entry(join(attempt.base, path))
    return entry.real if entry.is_file and is_inside(entry.real, attempt.document.boundary or context.site.root) else ""


def _to_import(context: Context, attempt: Attempt, path: str) -> str | None:
    entry = context.fs.entry(join(attempt.base, path))
    loads = entry.is_file and not entry.is_link and is_inside(entry.real, context.site.root)
    return importable(path) if loads and entry.real != attempt.path and not is_env_file(name_of(entry.real)) else None


def not_loaded(context: Context, target: str) -> str:
    """The size of a file outside the project and the agent's own folder is not ours to tell."""
    real, folders = context.fs.identity(target), (context.site.root, context.agent.home_folder(context.site.host))
    source = context.fs.source(real) if any(folder and is_inside(real, folder) for folder in folders) else None
    return f"{context.short(target)}{f' ({size(source.size)})' if source else ''} is not loaded."


@MISSING.on(Verdict.NOISE)
def _noise(context: Context, attempt: Attempt) -> Iterator[Problem]:
    sentence = f"{WHO} {verb('tries', 'try')} {attempt.shown} as an import, find{S} no file, and leave{S} it as it is."
    yield Problem(attempt.path, attempt.span, (sentence,), severity=Severity.HINT, cause="noise")


PUNCTUATION = Rule(
    "import-punctuation",
    Severity.ERROR,
    """The target exists once the punctuation after it goes.

    For Radian and Gemini CLI a token runs to the next white space, so `See @docs/build.md.` asks for a file whose
    name ends in a full stop. Claude Code drops such punctuation after `.md`.

    Fix: a space between the path and the punctuation (safe); take it out of an emphasis (unsafe).
    """,
)


@PUNCTUATION.on(Verdict.PUNCTUATION)
def _punctuation(context: Context, attempt: Attempt) -> Iterator[Problem]:
    text, end = attempt.source.text, attempt.intent.span.end
    tail = excerpt(text[end : attempt.span.end], 20)
    sentences = (
        f'{excerpt(attempt.span.of(text))} is not imported by {WHO}: the final "{tail}" is part of the path.',
        not_loaded(context, attempt.intent.target),
    )
    fix = Fix(f'Add a space before "{tail}"', True, (insertion(attempt.path, end, " "),))
    yield Problem(attempt.path, attempt.span, sentences, out_of_emphasis(attempt) or (fix,))


ACCIDENTAL = Rule(
    "import-accidental",
    Severity.WARNING,
    """The agent rewrites a mention, a decorator or an npm scope as a failed import.

    Gemini CLI replaces every token that it cannot import, so `Use @types/node` reaches the model as
    `Use <!-- Import failed: types/node - ENOENT: ... -->`. It knows only backticks as code: a `~~~` fence or an
    indented block does not protect a decorator.

    Fix: backticks (safe).
    """,
    guard=FixGuard.IMPORT_WORKS_ELSEWHERE,
)


@ACCIDENTAL.on(Verdict.ACCIDENTAL)
def _accidental(context: Context, attempt: Attempt) -> Iterator[Problem]:
    fixes = backticks(attempt, is_certain=True) if is_prose(attempt.path) else ()
    otherwise = "Only paired backticks, or a fence of them, protect it."
    advice = otherwise if is_prose(attempt.path) else "Name this file in backticks instead of importing it."
    sentences = (
        f'{WHO} take{S} {attempt.shown} for an import, and send{S} an "Import failed" comment in its place.',
        "Put it in backticks." if fixes else advice,
    )
    yield Problem(attempt.path, attempt.span, sentences, fixes)
