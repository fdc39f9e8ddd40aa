"""Renaming a skill by its name, and moving a file by a path that points to it."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.analysis.gate import told
from agentreads.analysis.gate.harm import HarmKind
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.references.file_references import FileReference, Form, can_rewrite, reference_at
from agentreads.analysis.workspace import Workspace
from agentreads.authoring.import_paths import importable
from agentreads.authoring.skill_edits import MAX_NAME, can_edit, is_valid_name, portable, set_name
from agentreads.authoring.skill_text import SkillText
from agentreads.features.navigation import reachable
from agentreads.features.renaming.moves import Plan, plan_moves, tried
from agentreads.features.renaming.new_names import new_entries, twin_names, unfit_names
from agentreads.files.paths import SEP, chain, child, is_inside, name_of, parent, relative, resolve
from agentreads.model.finding import Move
from agentreads.syntax.frontmatter import Field, Frontmatter
from agentreads.text.spans import Span
from agentreads.text.wording import excerpt

_MAX_NAME_BYTES = 255


class RenameError(Exception):
    """Its text is for the user."""


class Renamable(NamedTuple):
    span: Span
    current: str  # What the user edits.


def renamable_at(view: FileView, offset: int) -> Renamable | None:
    if field := _name_at(view, offset):
        # An editor takes only a range that holds the cursor.
        span = field.value_span if offset >= field.value_span.start else field.span
        return Renamable(span, view.source.parsed(Frontmatter).meant(field))
    reference = _path_at(view, offset)
    return reference and Renamable(
        reference.span if offset >= reference.span.start else reference.extent, reference.path
    )


def rename(workspace: Workspace, view: FileView, offset: int, wanted: str) -> Plan | None:
    """Raises RenameError."""
    if field := _name_at(view, offset):
        return _harmless(workspace, _rename_skill(workspace, view, field, wanted.strip()))
    reference = _path_at(view, offset)
    return reference and _harmless(workspace, _move_file(workspace, view, reference, wanted.strip()))


def _harmless(workspace: Workspace, plan: Plan) -> Plan:
    """A symbolic link can be fixed only after the move, so what is lost with one is no reason to refuse."""
    plan = tried(workspace, plan)
    refusing = (HarmKind.SHARED_NAME, HarmKind.EXPOSURE, *(() if plan.links else (HarmKind.FILE_LOST,)))
    if damage := [harm for harm in plan.harms if harm.kind in refusing]:
        raise RenameError(f"Not renamed: {told(damage)}.")
    return plan


def _skill(view: FileView) -> SkillText:
    return SkillText.of(view.source.path, view.source)


def _name_at(view: FileView, offset: int) -> Field | None:
    if not (view.skills and can_rewrite(view.source) and can_edit(_skill(view))):
        return None
    field = _skill(view).frontmatter.field("name")
    return field if field and field.span.touches(Span(offset, offset)) else None


def _path_at(view: FileView, offset: int) -> FileReference | None:
    reference = reference_at(reachable(view), offset) if can_rewrite(view.source) else None
    return reference if reference and is_inside(view.fs.place(reference.target), _bound(view)) else None


def _bound(view: FileView) -> str:
    """Nothing moves into this folder or out of it."""
    return view.project.root if is_inside(view.source.path, view.project.root) else parent(view.source.path)


def _rename_skill(workspace: Workspace, view: FileView, field: Field, name: str) -> Plan:
    if not is_valid_name(name):
        advice = f" Try {portable(name)}." if portable(name) else ""
        raise RenameError(f"A skill's name is 1 to {MAX_NAME} ASCII letters, digits, - and _.{advice}")
    own = set_name(_skill(view), name)
    folder = parent(view.source.path)
    # The folder of a skill that is a whole repository is not ours to name.
    is_top = any(is_inside(top, folder) for top in workspace.folders) or view.fs.present(folder, (".git",))
    if is_top or name_of(folder) == name:
        return Plan([own])
    moves = [_checked(view, Move(folder, child(parent(folder), name)))]
    plan = plan_moves(workspace, moves)
    others = [e for e in plan.edits if e.path != own.path or not e.span.touches(field.span)]
    return plan._replace(edits=[own, *others])


def _move_file(workspace: Workspace, view: FileView, reference: FileReference, path: str) -> Plan:
    fs, base, home = view.fs, parent(view.source.path), view.project.site.host.home
    if reference.form is Form.IMPORT and not reference.path.startswith("@"):
        path = path.removeprefix("@")
    if reference.root:
        base, path = reference.root, path.lstrip("/")
    if not path or not path.isprintable():
        raise RenameError("Give the file's new path, from this file's folder.")
    old, path = fs.place(reference.target), path.replace(SEP, "/")
    path += name_of(old) if path.endswith("/") else ""
    new = fs.place(resolve(home, path[2:]) if home and path.startswith("~/") else resolve(base, path))
    if new == old:
        return Plan()
    if not is_inside(new, _bound(view)) or ".git" in relative(new, _bound(view)).split("/"):
        raise RenameError(f"{excerpt(path)} is outside the project's files.")
    if reference.form is Form.IMPORT and not importable(relative(new, base)):
        raise RenameError("Not every agent can import a path with a space, a # or a backtick.")
    moves = [_checked(view, Move(old, new))]
    return plan_moves(workspace, moves)


def _checked(view: FileView, move: Move) -> Move:
    fs, (old, new) = view.fs, move
    folders = chain(None, parent(new))
    if unfit := next(unfit_names(fs, new), None):
        raise RenameError(unfit)
    for name in map(name_of, new_entries(fs, new)):
        if len(name.encode()) > _MAX_NAME_BYTES:
            raise RenameError(f"{excerpt(name, 40)} is too long: a name may have {_MAX_NAME_BYTES} bytes.")
    blockers = (
        new if name_of(new) in fs.names(parent(new)) else None,
        *(step if fs.entry(step).is_file else fs.namesake(step) for step in folders),
        None if (namesake := fs.namesake(new)) == old else namesake,
    )
    blocker = next(filter(None, blockers), None)
    if blocker:
        raise RenameError(f"{view.project.site.short(blocker)} already exists.")
    if twin := next(twin_names(fs, view.project, new, [move]), None):
        raise RenameError(twin)
    return move
