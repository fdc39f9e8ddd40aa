"""The globs that name what moves. A rewrite counts only if it still matches each file that the glob matched."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from agentreads.analysis.per_file.file_scopes import scopes_written_in
from agentreads.analysis.projects.project import Project
from agentreads.analysis.references.moving import destination
from agentreads.files.paths import is_inside, name_of, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.glob_text import is_plain, named_span, with_path
from agentreads.loading.scopes import matching_files
from agentreads.model.activation import Glob, Scope
from agentreads.model.finding import Move
from agentreads.text.spans import Span


def moved_globs(fs: Snapshot, project: Project, source: Source, moves: Sequence[Move]) -> dict[Span, str | None]:
    """Each glob of the file, with its text after the moves. None: it loses files, and only the author can fix it."""
    found: dict[Span, set[str | None]] = {}
    for _, scope in scopes_written_in(fs, project, source.path):
        for glob in scope.globs:
            texts, text = found.setdefault(glob.span, set()), _after(fs, project.root, scope, glob, moves)
            if text != glob.text:
                texts.add(text if glob.span.of(source.text) == glob.text else None)
    return {span: _agreed(texts, span.of(source.text)) for span, texts in found.items()}


def _agreed(texts: set[str | None], written: str) -> str | None:
    return written if not texts else None if len(texts) > 1 else next(iter(texts))


def _after(fs: Snapshot, root: str, scope: Scope, glob: Glob, moves: Sequence[Move]) -> str | None:
    named = [move for move in moves if _whole_name(name_of(move.old)).search(glob.text)]
    if not named:
        return glob.text
    text = glob.text.removeprefix("!")
    sign = glob.text.removesuffix(text)
    before = scope.only(glob._replace(text=text))
    matched = matching_files(fs, root, before)
    after = before._replace(bases=tuple([destination(base, moves) for base in scope.bases]))

    def keeps_all(pattern: str) -> bool:
        rewritten = after.only(glob._replace(text=pattern))
        return all(rewritten.matches(fs, destination(path, moves)) for path in matched)

    if pattern := next(filter(keeps_all, _with_moved_start(scope, text, moves)), None):
        return sign + pattern
    if keeps_all(text):
        return glob.text
    pattern = next(filter(keeps_all, _with_moved_parts(scope, text, named)), None)
    return pattern and sign + pattern


def _with_moved_start(scope: Scope, text: str, moves: Sequence[Move]) -> Iterator[str]:
    written = named_span(text).of(text)
    for base in scope.bases if written else ():
        old = resolve(base, written)
        path = relative(destination(old, moves), destination(base, moves))
        if destination(old, moves) != old and path != written and is_plain(path):
            yield with_path(text, path)


def _with_moved_parts(scope: Scope, text: str, moves: Sequence[Move]) -> Iterator[str]:
    """As in `{docs,site}/**` and `**/docs/*.md`."""
    for old, new in moves:
        bases = (base for base in scope.bases if old != base and is_inside(old, base))
        pairs = [(relative(old, base), relative(new, base)) for base in bases]
        for was, now in (*pairs, (name_of(old), name_of(new))):
            if is_plain(now):
                yield _whole_name(was).sub(now, text)


def _whole_name(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^/{{,!]){re.escape(name)}(?![^/}},])")
