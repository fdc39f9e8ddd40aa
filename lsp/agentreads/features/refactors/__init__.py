"""Moving text between files. Each title says what the gate finds that it would cost."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.analysis.gate import gathered, harms_to_readers, harms_to_text, titled
from agentreads.analysis.gate.harm import IN_A_SUBFOLDER, Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.audience import Use
from agentreads.analysis.projects.project import audience_of
from agentreads.analysis.references.file_references import can_follow, can_rewrite
from agentreads.analysis.references.inventory import inventory
from agentreads.analysis.workspace import Workspace
from agentreads.features.refactors.anchors import may_link_into
from agentreads.features.refactors.escaping import unescaped_slots
from agentreads.features.refactors.extract import extract
from agentreads.features.refactors.inline import inline
from agentreads.features.refactors.into_skill import into_skills
from agentreads.features.refactors.largest import largest_sections
from agentreads.files.paths import is_inside, name_of
from agentreads.files.source import Source
from agentreads.model.document import Import
from agentreads.model.finding import Fix, Withheld
from agentreads.syntax.headings import Section, sections
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span

_UNNAMED = "other agents"


def _can_refactor(view: FileView) -> bool:
    """Not a skill, even if some file imports it: those that run it follow no imports."""
    is_loaded = any(use.document for use in view.uses) and not view.skills
    return is_loaded and is_prose(view.source.path) and can_rewrite(view.source)


def section_at(view: FileView, offset: int) -> Section | None:
    """The innermost one, if it has a body and is not all that the file holds."""
    if not _can_refactor(view):
        return None
    source = view.source
    around = [section for section in source.parsed(sections) if section.span.touches(Span(offset, offset))]
    if not around or around[-1].span == around[-1].heading:
        return None
    start, end = around[-1].span
    has_more = source.text[source.parsed(outline_of).start : start].strip() or source.text[end:].strip()
    return around[-1] if has_more else None


def import_at(view: FileView, offset: int) -> Import | None:
    """One that some agent loads."""
    if not _can_refactor(view):
        return None
    loaded = (item for _, document in view.documents for item in document.imports if item.document)
    return next((item for item in loaded if item.token.span.touches(Span(offset, offset))), None)


def extractions(workspace: Workspace, view: FileView, section: Section) -> list[Fix | Withheld]:
    others = _linkers(workspace, view)
    return _judged(view, extract(view, others, section), *into_skills(view, others, section))


def inlinings(workspace: Workspace, view: FileView, item: Import) -> list[Fix | Withheld]:
    return _judged(view, inline(view, _linkers(workspace, view), item))


def moves_that_shorten(workspace: Workspace, view: FileView) -> list[Fix]:
    """For a file that some agent cuts: moves into a skill, those that help most first."""
    others, fixes = _linkers(workspace, view), []
    for source, section in largest_sections(view):
        own = workspace.view(source.path)
        if own and section_at(own, section.span.start) == section:
            fixes += _judged(own, *into_skills(own, others, section)[-1:])
    return [fix for fix in fixes if isinstance(fix, Fix)]


def _linkers(workspace: Workspace, view: FileView) -> list[Source]:
    """The files that may link to a place in this one. A move of the cursor must not wait for a new scan."""
    fs, root, own = view.fs, view.project.root, view.source.path
    files, read = inventory(fs, root), workspace.last_scan.read or workspace.current_scan().read
    names = {name_of(own), *(name_of(link) for link in files.links if fs.entry(link).real == own)}
    paths = {*files.prose, *(path for path in read if is_prose(path) and is_inside(path, root))} - {own}
    return [s for s in map(fs.source, sorted(paths)) if s and any(may_link_into(s, name) for name in names)]


def _judged(view: FileView, *offers: Fix | Withheld | None) -> list[Fix | Withheld]:
    return [_with_costs(view, offer) if isinstance(offer, Fix) else offer for offer in offers if offer]


def _with_costs(view: FileView, fix: Fix) -> Fix:
    """A link in a file that we must not edit stays as it is, and is a cost."""
    others = filter(None, map(view.fs.source, sorted({edit.path for edit in fix.edits} - {view.source.path})))
    kept = [other.path for other in others if not can_follow(other)]
    fix = fix._replace(edits=tuple(edit for edit in fix.edits if edit.path not in kept))
    costs = [harm for new in fix.creates for harm in unescaped_slots(view, new)]
    costs += (Harm(HarmKind.DEAD_LINK, f"break a link in {view.project.site.short(path)}") for path in kept)
    trial = Trial(view.fs, view.project, (fix,), [use.file.real for use in view.uses])
    return titled(fix, gathered(_for_those_in_use(view, (*costs, *harms_to_text(trial), *harms_to_readers(trial)))))


def _for_those_in_use(view: FileView, costs: Iterable[Harm]) -> list[Harm]:
    """With none in use, each counts. One that is only likely goes unnamed, but what it would lose is still told."""
    audience = audience_of(view.fs, view.project)
    if not audience.in_use:
        return list(costs)
    uses = {agent.title: audience.use_of(agent.name) for agent in view.project.site.known}
    named, unnamed = [], []
    for cost in costs:
        hit = {title: uses[title.removesuffix(IN_A_SUBFOLDER)] for title in cost.agents}
        if (own := tuple(title for title, use in hit.items() if use is Use.IN_USE)) or not hit:
            named.append(cost._replace(agents=own))
        for title in (title for title, use in hit.items() if use is Use.LIKELY):
            unnamed.append(cost._replace(agents=(_UNNAMED + (IN_A_SUBFOLDER if title not in uses else ""),)))
    return named + unnamed
