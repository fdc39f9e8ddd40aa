"""Imports that work in this clone alone."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.memo import cached
from agentreads.files.paths import SEP, is_inside, name_of
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.model.document import Document, ImportOutcome
from agentreads.model.finding import Severity
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule

IGNORED = Rule(
    "import-ignored",
    Severity.WARNING,
    """A file that is shared through git imports one that git ignores.

    The import works here, and other clones lack the file. Commit it, or move the import to a personal file such as
    `CLAUDE.local.md`. Names like `notes.local.md` are personal on purpose, and an install brings `node_modules`:
    neither is reported. It is never lowered.
    """,
    is_for_everyone=True,
    gives_way=True,
)

_FOUND = (ImportOutcome.LOADED, ImportOutcome.ALREADY_LOADED)


@IGNORED.on(Document)
def _ignored(context: Context, document: Document) -> Iterator[Problem]:
    fs, root, path = context.fs, context.site.root, document.source.path
    if not (document.imports and context.site.is_repository) or _is_on_purpose(path, root):
        return
    for item in [item for item in document.imports if item.outcome in _FOUND][:MAX_ALIKE]:
        if (lacking := _lacking(fs, root, item.target)) and git_sees(fs, root, path):
            sentence = f"Git ignores {context.short(lacking)}, so in other clones this import finds nothing."
            yield Problem(path, item.token.span, (sentence, "Commit that file, or import it from a personal one."))


@cached
def _lacking(fs: Snapshot, root: str, target: str) -> str | None:
    ends = dict.fromkeys((fs.place(target), fs.identity(target)))  # A link, and the file behind it.
    if any(_is_on_purpose(end, root) for end in ends):
        return None
    return next((end for end in ends if is_inside(end, root) and not git_sees(fs, root, end)), None)


def _is_on_purpose(path: str, root: str) -> bool:
    return ".local." in name_of(path) or f"{SEP}node_modules{SEP}" in path[len(root) :]
