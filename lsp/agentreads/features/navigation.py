"""From a path to its file, and from a file to all that points to it."""

from __future__ import annotations

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.references.file_references import FileReference, file_references, may_point_to, reference_at
from agentreads.analysis.references.following import all_references
from agentreads.analysis.workspace import Workspace
from agentreads.features.instruction_files import instruction_files
from agentreads.files.paths import is_inside, parent
from agentreads.model.finding import Place
from agentreads.text.spans import Span


def reachable(view: FileView) -> list[FileReference]:
    """The file's references to files, less those that leave the project and that no agent follows."""
    fs, source, home = view.fs, view.source, view.project.site.host.home
    followed = {i.document.source.path for _, document in view.documents for i in document.imports if i.document}
    bounds = (view.project.root, parent(source.path)) if view.skills else (view.project.root,)
    # An agent that finds the file through a link may start its imports from the link's folder.
    bases = dict.fromkeys((parent(source.path), *(document.base for _, document in view.documents if document.base)))
    found: dict[Span, FileReference] = {}
    for reference in (each for base in bases for each in file_references(fs, source, home, base, view.project.root)):
        entry = fs.entry(reference.target)
        if entry.is_file and (entry.real in followed or any(is_inside(entry.real, folder) for folder in bounds)):
            found.setdefault(reference.span, reference)
    return [found[span] for span in sorted(found)]


def references(workspace: Workspace, view: FileView, offset: int) -> list[Place]:
    """To the file that the path at the offset names. Anywhere else, to this file."""
    fs = view.fs
    reference = reference_at(reachable(view), offset)
    wanted = fs.identity(reference.target) if reference else view.source.path
    return [
        Place(source.path, each.extent)
        for source in instruction_files(workspace)
        if may_point_to(fs, source, wanted)
        for each in all_references(fs, view.project, source)
        if fs.identity(each.target) == wanted
    ]
