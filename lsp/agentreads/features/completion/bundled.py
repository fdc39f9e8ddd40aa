"""A skill's own files, as the target of a link."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from agentreads.analysis.per_file.readers import FileView
from agentreads.features.completion.folders import entries
from agentreads.features.completion.offer import MAX_PATHS, Offer, OfferKind, Offers
from agentreads.files.disk import status_of
from agentreads.files.paths import is_inside, parent
from agentreads.files.snapshot import Entry, Snapshot
from agentreads.syntax.links import as_link, local_path
from agentreads.syntax.mentions import MAX_TOKEN, MarkdownContext, mention_at, outline_of
from agentreads.text.spans import Span
from agentreads.text.wording import size

_HOLDS_LINKS = (MarkdownContext.PROSE, MarkdownContext.HTML)
_TYPED = r"(?:\]\(|^ {0,3}\[[^\]^\n]+\]:[ \t]+)(?:<([^<>#\r\n]*)|([^\s<>()#]*))\Z"


def bundled_files(view: FileView, offset: int) -> Offers | None:
    source, root = view.source, view.project.root
    typed = re.compile(_TYPED, re.M).search(source.text, max(0, offset - MAX_TOKEN), offset)
    if not typed or mention_at(source.parsed(outline_of), offset - 1).markdown_context not in _HOLDS_LINKS:
        return None
    is_angled = typed[1] is not None
    written = typed[1] or typed[2] or ""
    written_folder = written[: written.rfind("/") + 1]
    folder = local_path(written_folder) if written_folder else ""
    if folder is None:
        return None
    rest = re.compile(r"[^<>#\r\n]*(?=[>#])" if is_angled else r"[^\s<>()#]*(?=[)#\s]|\Z)").match(source.text, offset)
    own = parent(source.path)
    below = _below(view.fs.aside({}), os.path.join(own, folder), root if is_inside(own, root) else own)
    found = list(islice(((path, entry) for path, entry in below if entry.real != source.path), MAX_PATHS + 1))
    offers = []
    for path, entry in sorted(found[:MAX_PATHS], key=lambda each: each[1].is_folder):
        text = as_link(folder + path, is_angled=is_angled)
        if entry.is_folder:
            offers.append(Offer(f"{path}/", OfferKind.FOLDER, f"{text}/", leads_on=True))
        else:
            offers.append(Offer(path, OfferKind.FILE, text, _size(entry.real)))
    return Offers(Span(offset - len(written), rest.end() if rest else offset), offers, len(found) > MAX_PATHS)


def _below(fs: Snapshot, top: str, bound: str) -> Iterator[tuple[str, Entry]]:
    """At any depth, the nearest first: most skills have few files."""
    pending = deque([""])
    while pending:
        folder = pending.popleft()
        for name, entry in entries(fs, os.path.join(top, folder), bound):
            yield folder + name, entry
            if entry.is_folder and not entry.is_link:
                pending.append(f"{folder}{name}/")


def _size(path: str) -> str:
    """Without reading the file, which may be an image or an archive."""
    status = status_of(path)
    return size(status.st_size) if status else ""
