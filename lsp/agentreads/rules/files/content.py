"""Files whose bytes are not the text that the author has in mind."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.import_paths import importable
from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import join, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import MAX_FILE_SIZE, Source
from agentreads.model.document import Document, Marker
from agentreads.model.finding import Fix, Severity
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.model.skill import Reading, SkillDefectKind, SkillSet
from agentreads.model.usage import Usage
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule
from agentreads.rules.subjects import SharedContext, SkillFile, SubagentFile
from agentreads.syntax.markdown.outline import span_at
from agentreads.text.agreement import WHO, S
from agentreads.text.secrets import find_secrets, is_env_file
from agentreads.text.spans import BOM, Edit, Span, first_line
from agentreads.text.wording import excerpt

_MAX_LINK = 512

UNREADABLE = Rule(
    "file-unreadable",
    Severity.ERROR,
    """A context file or a skill cannot be read.

    It is a broken link (a skill's folder too), permission is denied, or it is not a regular file. The agent goes on
    without it. A file over 16 MiB is reported here too: agentreads judges its size, but does not look into it.
    """,
)


def _unreadable(context: Context, found_as: str, what: str, reason: str) -> Problem:
    path = context.fs.identity(found_as)
    path = path if context.fs.entry(path).is_file else context.fs.place(found_as)
    return Problem(path, context.top(path), (f"{WHO} cannot read this {what}, and skip{S} it: {reason}.",))


@UNREADABLE.on(FileOutcome.UNREADABLE)
def _unreadable_file(context: Context, file: ContextFile) -> Iterator[Problem]:
    yield _unreadable(context, file.path, "file", file.reason)


@UNREADABLE.on(Reading)
def _unreadable_skill(context: Context, reading: Reading) -> Iterator[Problem]:
    yield _unreadable(context, reading.path, "skill", reading.defects[0].detail)


def _past_our_limit(source: Source) -> Iterator[Problem]:
    if source.is_partial:
        own, limit = Usage(source.size, MAX_FILE_SIZE).against_limit()
        sentence = f"This file is {own}. Past {limit}, only its size is checked."
        yield Problem(source.path, first_line(source.text), (sentence,))


@UNREADABLE.on(Document)
def _huge_file(context: Context, document: Document) -> Iterator[Problem]:
    return _past_our_limit(document.source)


@UNREADABLE.on(SkillText)
def _huge_skill(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    return _past_our_limit(skill.source)


NOT_UTF8 = Rule(
    "file-not-utf8",
    Severity.WARNING,
    """The file is not UTF-8.

    Agents replace each bad byte with U+FFFD, so `café` saved as Latin-1 arrives as `caf�`. The finding stands at the
    first such byte. It is an error if the agent skips the file, as Radian and Codex do with a skill, and if the file is
    UTF-16, of which nothing arrives whole. Save it as UTF-8.
    """,
)


def _not_utf8(source: Source, *, is_skipped: bool) -> Problem:
    if source.is_utf16:
        span, what = first_line(source.text), "This file is UTF-16, not UTF-8."
        effect = f"{WHO} send{S} it as garbled text."
    else:
        start = source.first_bad_offset()
        span, what = Span(start, start + 1), "This byte is not UTF-8."
        effect = f"{WHO} replace{S} it, and each one like it, with U+FFFD."
    effect = f"{WHO} skip{S} the skill." if is_skipped else effect
    severity = Severity.ERROR if is_skipped or source.is_utf16 else Severity.WARNING
    return Problem(source.path, span, (what, effect, "Save the file as UTF-8."), severity=severity)


@NOT_UTF8.on(Document)
def _file_not_utf8(context: Context, document: Document) -> Iterator[Problem]:
    source = document.source
    is_decoded = len(document.pieces) == 1 and isinstance(document.pieces[0], Marker)  # By the agent, from other bytes.
    if not is_decoded and (not source.is_utf8 or (source.is_utf16 and not source.is_partial)):
        yield _not_utf8(source, is_skipped=False)


@NOT_UTF8.on(SkillFile)
def _skill_not_utf8(context: Context, skill: SkillFile) -> Iterator[Problem]:
    source, reading = skill.text.source, skill.reading
    # An agent that found a description in a UTF-16 file has decoded it.
    if not source.is_partial and (not reading.taken if source.is_utf16 else not source.is_utf8):
        is_refused = any(defect.kind is SkillDefectKind.NOT_UTF8 for defect in reading.defects)
        yield _not_utf8(source, is_skipped=is_refused or (source.is_utf16 and reading.is_skipped))


FLATTENED_LINK = Rule(
    "file-flattened-link",
    Severity.ERROR,
    """The whole text is the path of another file: a symlink that git checked out as text.

    This happens on Windows without `core.symlinks`, and in archives. The model gets the path and nothing else.

    Fix: import the file (unsafe: git may still record this file as a link, for others whose links work).
    """,
)


def flattened_target(fs: Snapshot, source: Source) -> str | None:
    """The path that is the file's whole text, if it names another file."""
    path = source.text.removeprefix(BOM).strip() if source.size < _MAX_LINK else ""
    entry = fs.entry(join(parent(source.path), path)) if path and "\n" not in path else None
    return path if entry and entry.is_file and entry.real != source.path else None


def _flattened(source: Source, path: str, fixes: tuple[Fix, ...]) -> Problem:
    sentence = f'This file is a symbolic link that was checked out as text: {WHO} get{S} only "{excerpt(path)}".'
    return Problem(source.path, first_line(source.text), (sentence,), fixes)


@FLATTENED_LINK.on(FileOutcome.LOADED)
def _flattened_file(context: Context, file: ContextFile) -> Iterator[Problem]:
    source = file.document.source if file.document else None
    if source and (path := flattened_target(context.fs, source)):
        start, spelled = source.text.index(path), importable(path)
        gap = " " if source.text[:start] == BOM else ""
        edit = Edit(source.path, Span(start, start + len(path)), f"{gap}@{spelled}")
        yield _flattened(source, path, (Fix(f"Import {excerpt(path)}", False, (edit,)),) if spelled else ())


@FLATTENED_LINK.on(SkillText)
def _flattened_skill(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    if path := flattened_target(context.fs, skill.source):
        yield _flattened(skill.source, path, ())


SECRET = Rule(
    "file-secret",
    Severity.WARNING,
    """A secret is sent to the model.

    The loaded text holds a private key or a token of a well-known shape (AWS, GitHub, GitLab, Anthropic, OpenAI, Slack,
    Stripe, Google, npm, Hugging Face), or imports a `.env` file. Placeholders are not reported. agentreads masks the
    secret in its excerpts, hovers and previews. Remove it, and revoke it.
    """,
    is_for_everyone=True,
)


def _secret(source: Source, span: Span, kind: str) -> Problem:
    sentences = (f"This looks like {kind}, and {WHO} send{S} it to the model.", "Remove it, and revoke it.")
    return Problem(source.path, span, sentences)


@SECRET.on(Document)
def _secret_in_file(context: Context, document: Document) -> Iterator[Problem]:
    source = document.source
    secrets = source.parsed(find_secrets)[:MAX_ALIKE]
    sent = [piece for piece in document.pieces if isinstance(piece, Span)] if secrets else []
    for span, kind in secrets:
        if span_at(sent, span.start):
            yield _secret(source, span, kind)
    for item in document.imports:
        if item.document and is_env_file(name := name_of(item.document.source.path)):
            sentence = f"{WHO} send{S} all of {excerpt(name)} to the model, with any secrets in it."
            yield Problem(source.path, item.token.span, (sentence, "To only mention it, put it in backticks."))


def _secrets(source: Source) -> Iterator[Problem]:
    return (_secret(source, span, kind) for span, kind in source.parsed(find_secrets)[:MAX_ALIKE])


@SECRET.on(SkillText)
def _secret_in_skill(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    return _secrets(skill.source)


@SECRET.on(SkillSet)
def _secret_in_commands(context: Context, skills: SkillSet) -> Iterator[Problem]:
    return (problem for _, source in skills.commands for problem in _secrets(source))


@SECRET.on(SubagentFile)
def _secret_in_subagent(context: Context, file: SubagentFile) -> Iterator[Problem]:
    """Its other keys are not sent: a token under `mcpServers` goes to that server."""
    text, definition = file
    for problem in () if definition.is_skipped else _secrets(text.source):
        field = text.frontmatter.field_at(problem.span.start)
        if problem.span.start >= definition.body_start or (field and field.key == "description"):
            yield problem
