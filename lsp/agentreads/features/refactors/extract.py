"""Moving a section into a file of its own, and importing that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.layout import RULE_FOLDERS, holder_of, is_instruction_file
from agentreads.analysis.references.file_references import as_import
from agentreads.features.refactors.places import free_slug
from agentreads.features.refactors.transplant import moved_out
from agentreads.files.paths import child, name_of, parent, relative
from agentreads.files.repository import git_sees
from agentreads.files.source import Source
from agentreads.model.finding import Fix, NewFile, Withheld
from agentreads.syntax.headings import Section
from agentreads.text.spans import BOM, line_ending
from agentreads.text.wording import excerpt

_EXPOSED = "git ignores this file, but would see the new one: have it ignore *.local.md"
_HIDDEN = "git would ignore the new file, so other clones would lack it"


def extract(view: FileView, others: Sequence[Source], section: Section) -> Fix | Withheld | None:
    """Git sees the new file exactly if it sees the old one: private text stays private, and shared text shared."""
    source = view.source
    if not any(agent.importing for agent, _ in view.documents):
        return None
    is_shared = git_sees(view.fs, view.project.root, source.path)
    places = _places(view, section.title, is_shared=is_shared)
    new = next((place for place in places if git_sees(view.fs, view.project.root, place) == is_shared), None)
    action = f'Extract "{excerpt(section.title, 40)}"'
    if new is None:
        return Withheld(action, _HIDDEN if is_shared else _EXPOSED)
    # Some agents see no token right after a BOM.
    gap = line_ending(source.text) if source.text[: section.span.start] == BOM else ""
    text, edits = moved_out(view, others, section, new, f"{gap}@{as_import(relative(new, parent(source.path)))}")
    title = f"{action} into {view.project.site.short(new)}"
    return Fix(title, False, edits, creates=(NewFile(new, text),))


def _places(view: FileView, title: str, *, is_shared: bool) -> Iterator[str]:
    """Best first: `docs` if there is one beside the file. Never among rules, where a file loads by itself."""
    folder = parent(view.source.path)
    while holder_of(folder, RULE_FOLDERS):
        folder = parent(folder)
    entry = view.fs.entry(docs := child(folder, "docs"))
    is_local = ".local." in name_of(view.source.path)
    suffixes = (".local.md",) if is_local else (".md",) if is_shared else (".md", ".local.md")
    for suffix in suffixes:
        for each in (docs, folder) if entry.is_folder and not entry.is_link else (folder,):
            yield _free_place(view, title, each, suffix)


def _free_place(view: FileView, title: str, folder: str, suffix: str) -> str:
    def place_of(slug: str) -> str:
        return child(folder, slug + suffix)

    return place_of(free_slug(view, title, place_of, lambda slug: is_instruction_file(place_of(slug))))
