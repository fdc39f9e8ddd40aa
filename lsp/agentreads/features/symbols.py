"""A file's outline, and the workspace's skills."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.layout import is_skill_name
from agentreads.analysis.references.file_references import Form
from agentreads.analysis.workspace import Workspace
from agentreads.authoring.skill_text import value_or_key
from agentreads.features.completion.folders import fits
from agentreads.features.lenses.costs import import_costs
from agentreads.features.navigation import reachable
from agentreads.files.paths import name_of, parent
from agentreads.loading.skills import folder_name
from agentreads.syntax.frontmatter import Frontmatter, Placement
from agentreads.syntax.headings import sections
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span, first_line
from agentreads.text.units import Unit, measure
from agentreads.text.wording import excerpt, size

_MAX_FIELDS = 200


class SymbolKind(Enum):
    FIELD = "field"
    SECTION = "section"
    IMPORT = "import"


class Symbol(NamedTuple):
    name: str
    kind: SymbolKind
    detail: str
    span: Span
    focus: Span
    children: list[Symbol]


class SkillSymbol(NamedTuple):
    name: str
    folder: str  # For people.
    path: str
    span: Span


def document_symbols(view: FileView) -> list[Symbol]:
    """Each lies in the one that holds it."""
    top: list[Symbol] = []
    holders: list[Symbol] = []
    for symbol in sorted(_symbols(view), key=lambda symbol: (symbol.span.start, -symbol.span.end)):
        while holders and holders[-1].span.end < symbol.span.end:
            holders.pop()
        (holders[-1].children if holders else top).append(symbol)
        holders.append(symbol)
    return top


def _symbols(view: FileView) -> Iterator[Symbol]:
    source = view.source
    if not is_prose(source.path):
        return
    frontmatter = source.parsed(Frontmatter)
    for field in frontmatter.fields[:_MAX_FIELDS] if frontmatter.placement is Placement.TOP else ():
        yield Symbol(excerpt(field.key.strip()) or ":", SymbolKind.FIELD, "", field.span, field.key_span, [])
    for title, level, heading, span in source.parsed(sections):
        own_size = size(measure(span.of(source.text), Unit.BYTES))
        yield Symbol(excerpt(title) or "#" * level, SymbolKind.SECTION, own_size, span, heading, [])
    sizes = {cost.span.start: cost.label for cost in import_costs(view)}
    for span in (reference.extent for reference in reachable(view) if reference.form is Form.IMPORT):
        yield Symbol(excerpt(span.of(source.text)), SymbolKind.IMPORT, sizes.get(span.start, ""), span, span, [])


def skill_symbols(workspace: Workspace, query: str) -> list[SkillSymbol]:
    """Those whose name or folder fits the query, by name."""
    found = []
    for path in workspace.current_scan().read:
        if is_skill_name(name_of(path)) and (source := workspace.fs.source(path)):
            frontmatter = source.parsed(Frontmatter)
            field = frontmatter.field("name")
            name = excerpt((frontmatter.meant(field) if field else "") or folder_name(path))
            if any(fits(query.replace(" ", ""), each) for each in (name, folder_name(path))):
                span = value_or_key(field) if field else first_line(source.text)
                found.append(SkillSymbol(name, workspace.project_of(path).site.short(parent(path)), path, span))
    return sorted(found)
