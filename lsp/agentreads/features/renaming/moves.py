"""What must be rewritten when files or folders move, and what no edit of ours can fix."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentreads.analysis.gate import harms
from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.projects.layout import settings_format
from agentreads.analysis.references.file_references import apart, can_follow
from agentreads.analysis.references.following import following
from agentreads.analysis.references.glob_moves import moved_globs
from agentreads.analysis.references.inventory import inventory, is_for_agents
from agentreads.analysis.references.moving import breaks_link, destination
from agentreads.analysis.workspace import Workspace
from agentreads.authoring.skill_edits import can_edit, is_valid_name, portable, set_name
from agentreads.authoring.skill_text import SkillText
from agentreads.features.instruction_files import instruction_files, project_roots
from agentreads.features.renaming.new_names import staying_twins, twin_names, unfit_names
from agentreads.files.paths import is_inside, name_of
from agentreads.files.source import Source
from agentreads.loading.skills import folder_name
from agentreads.model.finding import Fix, Move, Place
from agentreads.model.skill import SKILL_FILE
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Edit, Span


class Plan(NamedTuple):
    """Files are named as they are before the moves."""

    edits: Sequence[Edit] = ()
    moves: Sequence[Move] = ()
    links: Sequence[str] = ()  # The symbolic links that break.
    left: Sequence[Place] = ()  # Where the old path or name stays.
    harms: Sequence[Harm] = ()  # What else the gate finds.
    unportable: Sequence[str] = ()  # A sentence for each new name that another system could not hold.


def plan_moves(workspace: Workspace, moves: Sequence[Move]) -> Plan:
    fs, roots = workspace.fs, project_roots(workspace)
    sources = instruction_files(workspace)
    edits: list[Edit] = []
    left: list[Place] = []
    for source in sources:
        own, doubtful = following(fs, workspace.project_of(source.path), source, moves)
        own = [*own, *_name_edits(source, destination(source.path, moves))]
        if own and can_follow(source) and _is_ours(workspace, source.path):
            edits += own
        else:
            doubtful = [*doubtful, *(edit.span for edit in own)]
        left += (Place(source.path, span) for span in doubtful)
    for root in roots:
        in_settings = list(_globs_in_settings(workspace, root, moves))
        done = {(edit.path, edit.span) for edit in in_settings}
        edits += in_settings
        left += (place for place in _left_in_other_files(workspace, root, sources, moves) if place[:2] not in done)
    left += _calls_of_renamed_skills(workspace, roots, sources, moves)
    links = [link for root in roots for link in inventory(fs, root).links if breaks_link(fs, link, moves)]
    return Plan(apart(edits), moves, sorted(links), sorted(left))


def tried(workspace: Workspace, plan: Plan) -> Plan:
    """With what the gate finds, if agents' files are concerned. The plan names the dead links already."""
    fs, read = workspace.fs, workspace.current_scan().read
    fix = Fix("Move", False, tuple(plan.edits), tuple(plan.moves))
    projects = [workspace.project_of(edit.path) for edit in plan.edits if _is_skill(edit.path)]
    unportable: list[str] = []
    for old, new in plan.moves:
        project = workspace.project_of(old)
        is_named = any(is_for_agents(fs, project.root, end) for end in (old, new))
        is_concerned = is_named or plan.links or any(is_inside(path, old) for path in read)
        if is_concerned:
            projects.append(project)
        meets_ours = any(is_inside(path, twin) for twin in staying_twins(fs, new, plan.moves) for path in read)
        if is_concerned or plan.edits or meets_ours:
            unportable += (*unfit_names(fs, new), *twin_names(fs, project, new, plan.moves))
    found = (harm for project in dict.fromkeys(projects) for harm in harms(fs, project, fix))
    costs = [harm for harm in dict.fromkeys(found) if harm.kind is not HarmKind.DEAD_LINK]
    return plan._replace(harms=costs, unportable=list(dict.fromkeys(unportable)))


def _is_skill(path: str) -> bool:
    return name_of(path) == SKILL_FILE


def _is_ours(workspace: Workspace, path: str) -> bool:
    """A file in the user's home is not edited behind their back."""
    roots = (workspace.project_at(folder).root for folder in workspace.folders)
    near_open = (workspace.project_of(file).root for file in workspace.open)
    return path in workspace.open.values() or any(is_inside(path, r) for each in (roots, near_open) for r in each)


def _globs_in_settings(workspace: Workspace, root: str, moves: Sequence[Move]) -> Iterator[Edit]:
    """Unlike other paths in there, an agent's own list of instruction files has one meaning."""
    fs, project = workspace.fs, workspace.project_at(root)
    for source in filter(None, map(fs.source, filter(settings_format, inventory(fs, root).manifests))):
        globs = moved_globs(fs, project, source, moves) if can_follow(source) else {}
        yield from (Edit(source.path, span, new) for span, new in globs.items() if new and new != span.of(source.text))


def _left_in_other_files(
    workspace: Workspace, root: str, sources: list[Source], moves: Sequence[Move]
) -> Iterator[Place]:
    """Between two ordinary files, a link is none of our business."""
    fs, project, files = workspace.fs, workspace.project_at(root), inventory(workspace.fs, root)
    done = {source.path for source in sources}
    ours = [m for m in moves if is_for_agents(fs, root, m.old) or any(is_inside(path, m.old) for path in done)]
    for paths, watched in ((files.manifests, moves), (files.prose if ours else [], ours)):
        for source in filter(None, (fs.source(path) for path in paths if path not in done)):
            edits, doubtful = following(fs, project, source, watched)
            # People write of CLAUDE.md without meaning this one.
            paths_only = (s for s in doubtful if "/" in s.of(source.text) or not is_prose(source.path))
            yield from (Place(source.path, span) for span in (*(edit.span for edit in edits), *paths_only))


def _calls_of_renamed_skills(
    workspace: Workspace, roots: list[str], sources: list[Source], moves: Sequence[Move]
) -> Iterator[Place]:
    """Such as `/old`, `Skill(old)`, and `old` among a subagent's `skills`."""
    skills = (source.path for source in sources if _is_skill(source.path))
    old = [folder_name(path) for path in skills if folder_name(path) != folder_name(destination(path, moves))]
    if not old:
        return
    names = "|".join(map(re.escape, old))
    call = re.compile(rf"(?:(?<![^\s`(\"'])[/$]|\bSkill\()(?:{names})(?![\w/-]|\.\w)")
    manifests = (workspace.fs.source(path) for root in roots for path in inventory(workspace.fs, root).manifests)
    for source in (*sources, *(each for each in manifests if each and each.path.endswith(".json"))):
        yield from (Place(source.path, Span(*found.span())) for found in call.finditer(source.parsed_text))
    name = re.compile(rf"(?<![\w./-])(?:{names})(?![\w./-])")
    for source in sources:
        if name.search(source.parsed_text) and (field := source.parsed(Frontmatter).field("skills")):
            yield from (
                Place(source.path, Span(*found.span())) for found in name.finditer(source.text, *field.value_span)
            )


def _name_edits(source: Source, new_path: str) -> Iterator[Edit]:
    """A name that differs from its folder's does so on purpose, and stays."""
    old, new = folder_name(source.path), folder_name(new_path)
    if old == new or not name_of(source.path) == name_of(new_path) == SKILL_FILE:
        return
    skill = SkillText.of(source.path, source)
    field = skill.frontmatter.field("name")
    name = new if is_valid_name(new) else portable(new)
    if name and field and can_edit(skill) and skill.frontmatter.meant(field) in (old, portable(old)):
        yield set_name(skill, name)
