"""The hover on a glob: how many files it matches for each agent, and a few of them."""

from __future__ import annotations

from agentreads.analysis.per_file.file_scopes import scopes_written_in
from agentreads.analysis.per_file.readers import FileView
from agentreads.features.markup import by_agent, code
from agentreads.loading.scopes import matching_files
from agentreads.model.activation import Glob, Scope
from agentreads.text.spans import Span
from agentreads.text.wording import count, excerpt

_MAX_COUNTED = 1000
_MAX_NAMED = 3


def about_glob(view: FileView, offset: int) -> tuple[Span, str] | None:
    scopes = scopes_written_in(view.fs, view.project, view.source.path)
    found = {
        agent: (scope, glob)
        for agent, scope in scopes
        for glob in scope.globs
        if glob.span.holds(offset) and glob.span.of(view.source.text) == glob.text
    }
    if not found:
        return None
    widest = max((glob for _, glob in found.values()), key=lambda glob: len(glob.text))
    answers = [(agent.title, _answer(view, scope, glob, widest)) for agent, (scope, glob) in found.items()]
    dialects = [f"Patterns in {agent.title}: {scope.dialect.name}." for agent, (scope, _) in found.items()]
    parts = (code(excerpt(widest.text)), by_agent("What it matches", answers), " ".join(dialects))
    return widest.span, "\n\n".join(parts)


def _answer(view: FileView, scope: Scope, glob: Glob, shown: Glob) -> str:
    reading = "" if glob.text == shown.text else f"reads {code(excerpt(glob.text))}, which "
    if glob.text.startswith("!") and (taken := _taken_back(view, scope, glob)):
        return f"{reading}leaves out {_files(view, taken)}"
    paths = scope.found or matching_files(view.fs, view.project.root, scope.only(glob), _MAX_COUNTED + 1)
    return f"{reading}matches {_files(view, paths)}"


def _taken_back(view: FileView, scope: Scope, glob: Glob) -> tuple[str, ...]:
    others = scope._replace(globs=tuple([other for other in scope.globs if other != glob]))
    paths = matching_files(view.fs, view.project.root, others) if others.globs else ()
    return tuple([path for path in paths if not scope.matches(view.fs, path)])


def _files(view: FileView, paths: tuple[str, ...]) -> str:
    if not paths:
        return "no file that git sees"
    amount = f"over {count(_MAX_COUNTED, 'file')}" if len(paths) > _MAX_COUNTED else count(len(paths), "file")
    names = ", ".join(code(view.project.site.short(path)) for path in paths[:_MAX_NAMED])
    return f"{amount}{', such as' if len(paths) > _MAX_NAMED else ':'} {names}"
