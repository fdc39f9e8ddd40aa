"""Moving a section into a file of its own, and importing that."""

from __future__ import annotations

from agentreads.analysis.layout import RULE_FOLDERS, holder_of, is_instruction_file
from agentreads.analysis.pointers import as_import
from agentreads.analysis.readers import FileView
from agentreads.features.headings import Section
from agentreads.features.refactors.change import Change, free_slug, rebased
from agentreads.files.paths import child, name_of, parent, relative
from agentreads.files.repository import git_ignores
from agentreads.text.spans import BOM, Edit, line_ending
from agentreads.text.wording import excerpt


def extract(view: FileView, section: Section) -> Change | None:
    source = view.source
    if not any(agent.importing for agent, _ in view.documents):
        return None
    folder = _folder(view)
    suffix = ".local.md" if ".local." in name_of(source.path) else ".md"  # What is private stays marked so.

    def place_of(slug: str) -> str:
        return child(folder, slug + suffix)

    new = place_of(free_slug(view, section.title, place_of, lambda slug: is_instruction_file(place_of(slug))))
    end = line_ending(source.text)
    gap = end if source.text[: section.span.start] == BOM else ""  # Some agents see no token right after a BOM.
    edit = Edit(source.path, section.span, f"{gap}@{as_import(relative(new, parent(source.path)))}")
    text = rebased(view, source, section.span, folder) + end
    return Change(f'Extract "{excerpt(section.title, 40)}" into {view.project.site.short(new)}', (edit,), {new: text})


def _folder(view: FileView) -> str:
    """`docs` if there is one beside the file. Never among rules, where a file loads by itself."""
    folder = parent(view.source.path)
    while holder_of(folder, RULE_FOLDERS):
        folder = parent(folder)
    entry = view.fs.entry(docs := child(folder, "docs"))
    is_usable = entry.is_folder and not entry.is_link and not git_ignores(view.fs, view.project.root, docs, "/")
    return docs if is_usable else folder
