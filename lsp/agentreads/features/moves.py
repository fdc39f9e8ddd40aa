"""What must be rewritten when files or folders move. Edits name each file as it is before the move."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from agentreads.analysis.layout import CONTEXT_NAMES, SKILL_ROOTS
from agentreads.analysis.pointers import apart, can_rewrite, may_point_to, pointers, redirected
from agentreads.analysis.workspace import Workspace
from agentreads.features.instruction_files import context_folders, instruction_files
from agentreads.files.paths import child, is_inside, name_of, parent
from agentreads.files.source import Source
from agentreads.loading.skills import folder_name
from agentreads.model.finding import Move
from agentreads.model.skill import SKILL_FILE
from agentreads.rules.skills.edits import MAX_NAME, can_edit, portable, set_name
from agentreads.rules.subjects import SkillText
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import Edit


def destination(path: str, moves: Sequence[Move]) -> str:
    """The moves happen together, so none applies to the result of another."""
    move = max((move for move in moves if is_inside(path, move.old)), key=lambda move: len(move.old), default=None)
    return move.new + path[len(move.old) :] if move else path


def edits_for_moves(workspace: Workspace, moves: Sequence[Move]) -> list[Edit]:
    """The imports and links that would break, and the name of each skill whose folder gets another."""
    edits: list[Edit] = []
    for source in instruction_files(workspace):
        is_affected = any(may_point_to(workspace.fs, source, move.old) for move in moves)
        if is_affected and can_rewrite(source) and _is_ours(workspace, source.path):
            edits += _pointer_edits(workspace, source, moves)
            edits += _name_edits(source, destination(source.path, moves))
    return apart(edits)


def _is_ours(workspace: Workspace, path: str) -> bool:
    """A file in the user's home is not edited behind their back."""
    roots = (workspace.project_at(folder).root for folder in workspace.folders)
    near_open = (workspace.project_of(file).root for file in workspace.open)
    return path in workspace.open.values() or any(is_inside(path, r) for each in (roots, near_open) for r in each)


def _pointer_edits(workspace: Workspace, source: Source, moves: Sequence[Move]) -> Iterator[Edit]:
    project = workspace.project_of(source.path)
    fs, home = workspace.fs, project.site.host.home
    base = parent(destination(source.path, moves))
    for pointer in pointers(fs, source, home, root=project.root):
        target = destination(pointer.target, moves)
        if target == pointer.target:  # It may still lead to what moves, through a linked folder.
            place = fs.place(target)
            target = moved if (moved := destination(place, moves)) != place else target
        yield from redirected(source, pointer, base, target, home)


def is_valid_name(name: str) -> bool:
    """Whether every agent takes it for a skill's name."""
    return bool(re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_NAME}}}", name))


def _name_edits(source: Source, new_path: str) -> Iterator[Edit]:
    """A name that differs from its folder's does so on purpose, and stays."""
    old, new = folder_name(source.path), folder_name(new_path)
    if old == new or not name_of(source.path) == name_of(new_path) == SKILL_FILE:
        return
    skill = SkillText(source.path, source, source.parsed(Frontmatter))
    field = skill.frontmatter.field("name")
    name = new if is_valid_name(new) else portable(new)
    if name and field and can_edit(skill) and skill.frontmatter.meant(field) in (old, portable(old)):
        yield set_name(skill, name)


def broken_links(workspace: Workspace, moves: Sequence[Move]) -> list[str]:
    """The symbolic links to a context file or a skill that stay while their target moves. No edit can mend those."""
    fs = workspace.fs
    places: list[str] = []
    for folder in context_folders(workspace):
        roots = [child(folder, root) for root in SKILL_ROOTS]
        skills = [child(fs.identity(root), name) for root in roots for name in fs.names(root)]
        places += (*(child(folder, name) for name in CONTEXT_NAMES), *roots, *skills)
        places += (child(skill, SKILL_FILE) for skill in skills)
    links = {fs.place(place): entry.real for place in places if (entry := fs.entry(place)).is_link and entry.exists}
    return sorted(
        link for link, real in links.items() if destination(link, moves) == link and destination(real, moves) != real
    )
