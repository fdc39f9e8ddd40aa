"""What each entry of `instructions` matches. A URL is never fetched."""

from __future__ import annotations

import os
from collections.abc import Iterator

from agentreads.agents.opencode.globs import NPM_GLOB, search
from agentreads.agents.opencode.settings import Entry, expanded
from agentreads.files.paths import is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import Glob, Scope
from agentreads.model.launch import Host
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.syntax.data import locate_json
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Span
from agentreads.text.wording import count, excerpt


def matches(fs: Snapshot, host: Host, walk: tuple[str, ...], entry: Entry) -> list[str]:
    pattern = expanded(host, entry.value)
    if not pattern or pattern.startswith(("http://", "https://")):
        return []
    if pattern[0] == "/" or os.path.isabs(pattern):
        path = resolve(walk[0], pattern)
        found = list(search(fs, parent(path), name_of(path), False))
    else:
        found = [path for folder in walk for path in search(fs, folder, pattern, True)]
    tops = [top for top in (host.ceiling, host.home) if top]
    return [path for path in found if not host.ceiling or any(is_inside(path, top) for top in tops)]


def scope_of(walk: tuple[str, ...], entry: Entry, found: list[str]) -> Scope | None:
    """None where the matches depend on the machine."""
    text = entry.written
    if text != entry.value or text.startswith(("http://", "https://", "~/", "../", "/")) or os.path.isabs(text):
        return None
    quoted = locate_json(entry.file.text, ("instructions",), text)
    span = Span(quoted.start + 1, quoted.end - 1)
    return Scope(entry.file.path, (Glob(text, span),), NPM_GLOB, walk, found=tuple(found))


def surprises(fs: Snapshot, scope: Scope) -> Iterator[LoaderIssue]:
    """Files that load though their author would not expect it."""
    (glob,), found = scope.globs, scope.found or ()
    if scoped := [path for path in found if (source := fs.source(path)) and source.parsed(_has_scope)]:
        message = (
            f"{WHO} send{S} {count(len(scoped), 'scoped rule')} whole in every request, such as "
            f"{excerpt(name_of(scoped[0]))}: `globs`, `paths` and `applyTo` have no effect in `instructions`."
        )
        yield LoaderIssue(
            LoaderIssueKind.ALWAYS_ON, scope.path, glob.span, message, advice="List only the rules that always apply."
        )
    if "node_modules" not in glob.text and any("node_modules" in path[len(scope.bases[-1]) :] for path in found):
        message = f"{WHO} also send{S} the files in node_modules that this matches, in every request."
        yield LoaderIssue(
            LoaderIssueKind.SETTING, scope.path, glob.span, message, advice="Start it with your own folders."
        )


def _has_scope(text: str) -> bool:
    frontmatter = Frontmatter(text)

    def value(key: str) -> str:
        field = frontmatter.field(key)
        return field.value_span.of(text).strip("\"'[]- \r\n") if field else ""

    is_scoped = any(value(key) not in ("", "*", "**", "**/*") for key in ("globs", "paths", "applyTo"))
    return is_scoped and value("alwaysApply") != "true"
