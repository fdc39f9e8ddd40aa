"""The edits that keep a text's paths alive when files move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.analysis.projects.layout import RULE_FOLDERS, holder_of, is_context_name
from agentreads.analysis.projects.project import Project
from agentreads.analysis.references.bare_paths import broken_bare_paths
from agentreads.analysis.references.file_references import (
    FileReference,
    Form,
    apart,
    can_follow,
    file_references,
    may_name,
    may_point_to,
    redirected,
)
from agentreads.analysis.references.glob_moves import moved_globs
from agentreads.analysis.references.inventory import homes, inventory, is_agents_folder, is_for_agents
from agentreads.analysis.references.moving import destination, new_place
from agentreads.files.paths import name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Fix, Move
from agentreads.records import NamedTuple
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Edit, Span
from agentreads.text.wording import count


class Following(NamedTuple):
    edits: list[Edit]
    doubtful: list[Span]  # They may name what moves, but only the author can tell.


def all_references(fs: Snapshot, project: Project, source: Source) -> list[FileReference]:
    """With those of a command or a skill that start where the agent is started."""
    path, root, home = source.path, project.root, project.site.host.home
    found = {reference.span: reference for reference in file_references(fs, source, home, root=root)}
    is_context = is_context_name(name_of(path)) or holder_of(path, RULE_FOLDERS)
    if not is_context and is_agents_folder(fs, root, parent(path)):
        for base in dict.fromkeys((homes(fs, root, path).project, root)):
            for reference in file_references(fs, source, home, base):
                if reference.form is not Form.CODE:
                    found.setdefault(reference.span, reference._replace(root=base))
    return [found[span] for span in sorted(found)]


def following(fs: Snapshot, project: Project, source: Source, moves: Sequence[Move]) -> Following:
    """Edits name the file as it is before the moves."""
    if not any(may_point_to(fs, source, move.old) for move in moves):
        return Following([], [])
    base, found = parent(destination(source.path, moves)), all_references(fs, project, source)
    edits: list[Edit] = []
    for reference in found:
        target = new_place(fs, reference.target, moves)
        if reference.root and (root := destination(reference.root, moves)) != reference.root:
            with_root = destination(reference.target, [Move(reference.root, root)])
            reference = reference._replace(root=root, target=with_root)
        edits += redirected(source, reference, base, target, project.site.host.home)
    is_ours = is_for_agents(fs, project.root, source.path)
    globs = moved_globs(fs, project, source, moves) if is_ours or _has_fields(source) else {}
    edits += [Edit(source.path, span, new) for span, new in globs.items() if new and new != span.of(source.text)]
    doubtful = [span for span, new in globs.items() if new is None]
    taken = [*(reference.span for reference in found), *(edit.span for edit in edits), *globs]
    for each in broken_bare_paths(fs, project.root, source, moves):
        if any(each.span.touches(span) for span in taken):
            continue
        if each.replacement and is_prose(source.path) and is_ours:
            edits.append(Edit(source.path, each.span, each.replacement))
        else:
            doubtful.append(each.span)
    return Following(apart(edits), doubtful)


def _has_fields(source: Source) -> bool:
    """A rule may lie anywhere, with a link to it."""
    return source.text.startswith(("---", "\ufeff---"))


def followers(fs: Snapshot, project: Project, moves: Sequence[Move]) -> Iterator[tuple[Source, Following]]:
    """Each file of the project that may name what moves, be it written for an agent or not."""
    files = inventory(fs, project.root)
    for source in filter(None, map(fs.source, (*files.prose, *files.manifests))):
        if any(may_name(source, move.old) for move in moves):
            yield source, following(fs, project, source, moves)


def with_followers(fs: Snapshot, project: Project, fix: Fix) -> Fix:
    """A fix that renames, with the edits that keep the paths to the file alive."""
    if not fix.moves:
        return fix
    edits = [
        edit
        for source, found in followers(fs, project, fix.moves)
        for edit in (found.edits if is_prose(source.path) and can_follow(source) else ())
        if not any(own.path == edit.path and own.span.touches(edit.span) for own in fix.edits)
    ]
    if not edits:
        return fix
    files = count(len({edit.path for edit in edits}), "file")
    return fix._replace(title=f"{fix.title}, and update the paths in {files}", edits=(*fix.edits, *edits))
