"""Moving text between files. Each title says what the gate finds that it would cost."""

from __future__ import annotations

from agentreads.analysis.gate import harms, titled
from agentreads.analysis.inventory import inventory, is_for_agents
from agentreads.analysis.pointers import can_rewrite
from agentreads.analysis.readers import FileView
from agentreads.analysis.workspace import Workspace
from agentreads.features.headings import Section, sections
from agentreads.features.refactors.extract import extract
from agentreads.features.refactors.inline import inline
from agentreads.features.refactors.into_skill import into_skills
from agentreads.features.refactors.relief import largest_sections
from agentreads.files.source import Source
from agentreads.model.document import Import
from agentreads.model.finding import Fix
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span


def can_refactor(view: FileView) -> bool:
    """Not a skill, even if some file imports it: those that run it follow no imports."""
    is_loaded = any(use.document for use in view.uses) and not view.skills
    return is_loaded and is_prose(view.source.path) and can_rewrite(view.source)


def section_at(view: FileView, offset: int) -> Section | None:
    """The innermost one, if it has a body and is not all that the file holds."""
    source = view.source
    around = [section for section in source.parsed(sections) if section.span.touches(Span(offset, offset))]
    if not around or around[-1].span == around[-1].heading:
        return None
    start, end = around[-1].span
    has_more = source.text[source.parsed(outline_of).start : start].strip() or source.text[end:].strip()
    return around[-1] if has_more else None


def import_at(view: FileView, offset: int) -> Import | None:
    """One that some agent loads."""
    loaded = (item for _, document in view.documents for item in document.imports if item.document)
    return next((item for item in loaded if item.token.span.touches(Span(offset, offset))), None)


def extractions(workspace: Workspace, view: FileView, section: Section) -> list[Fix]:
    others = _linkers(workspace, view)
    return _judged(view, extract(view, others, section), *into_skills(view, others, section))


def inlinings(workspace: Workspace, view: FileView, item: Import) -> list[Fix]:
    return _judged(view, inline(view, _linkers(workspace, view), item))


def reliefs(workspace: Workspace, view: FileView) -> list[Fix]:
    """For a file that some agent cuts: moves into a skill, those that help most first."""
    others, fixes = _linkers(workspace, view), []
    for source, section in largest_sections(view):
        own = workspace.view(source.path)
        if own and can_refactor(own) and section_at(own, section.span.start) == section:
            fixes += _judged(own, *into_skills(own, others, section)[-1:])
    return fixes


def _linkers(workspace: Workspace, view: FileView) -> list[Source]:
    """The instruction files that may link to this one. A move of the cursor must not wait for a new scan."""
    fs, root = view.fs, view.project.root
    read = workspace.last_scan.read or workspace.current_scan().read
    paths = {*read, *(path for path in inventory(fs, root).prose if is_for_agents(fs, root, path))}
    return [source for path in sorted(paths) if (source := fs.source(path))]


def _judged(view: FileView, *fixes: Fix | None) -> list[Fix]:
    near = [use.file.real for use in view.uses]
    return [titled(fix, harms(view.fs, view.project, fix, near)) for fix in fixes if fix]
