"""Paths after `@`. Each file is tried on every agent that reads this one, and offered only if all of them load it."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from agentreads.analysis.arrival.portion import Portion
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.project import agents_in_use
from agentreads.authoring.import_intent import without_punctuation
from agentreads.authoring.import_paths import importable
from agentreads.features.completion.folders import entries, fits
from agentreads.features.completion.offer import MAX_PATHS, Offer, OfferKind, Offers
from agentreads.files.paths import child, is_inside, join, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.prompt import document_tokens
from agentreads.model.agent import Agent, Importing
from agentreads.model.document import Document, ImportOutcome
from agentreads.syntax.mentions import MAX_TOKEN, word_at
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Span
from agentreads.text.wording import count, size


class _Importer(NamedTuple):
    agent: Agent
    importing: Importing
    document: Document
    depth: int
    top: str  # The context file.

    @property
    def base(self) -> str:
        return self.document.base or parent(self.document.path)


def import_paths(view: FileView, offset: int) -> Offers | None:
    text = view.source.text
    typed = re.compile(r"(?<![^\s\ufeff])@(\S*)\Z").search(text, max(0, offset - MAX_TOKEN), offset)
    importers = _importers(view) if typed else []
    if not typed or not importers:
        return None
    at = typed.start()
    rest = without_punctuation(word_at(text, offset).of(text))
    span = Span(at + 1, offset + len(rest.partition("#")[0]))
    if not all(_would_follow(importer, text, span) for importer in importers):
        return None
    start = typed[1].rpartition("/")[2]
    return _Search(view, importers, at).offers(span, typed[1].removesuffix(start), start)


def _importers(view: FileView) -> list[_Importer]:
    """Those in use first: the sizes are theirs."""
    routes = {use.agent: (len(use.steps), use.file.real) for use in view.uses}
    importers = [
        _Importer(agent, agent.importing, document, *routes.get(agent, (0, view.source.path)))
        for agent, document in view.documents
        if agent.importing
    ]
    in_use = agents_in_use(view.fs, view.project)
    return sorted(importers, key=lambda importer: importer.agent.name not in in_use)


def _would_follow(importer: _Importer, text: str, span: Span) -> bool:
    """False in code, and at the agent's greatest depth."""
    tokens = importer.importing.scan(f"{text[: span.start]}a.md{text[span.end :]}")
    return importer.depth < importer.importing.max_depth and any(t.span.start == span.start - 1 for t in tokens)


class _Search:
    def __init__(self, view: FileView, importers: list[_Importer], at: int) -> None:
        self.view = view
        self.importers = importers
        root, path = view.project.root, view.source.path
        self.start_folder = root if is_inside(path, root) else parent(importers[0].top)
        # An agent that does not paste asks before it leaves its boundary, and loads the file when started higher up.
        bounds = [each.document.boundary for each in importers if each.importing.pastes and each.document.boundary]
        self.bound = max((self.start_folder, *bounds), key=len)
        others = (i for each in importers for i in each.document.imports if i.token.span.start != at)
        self.imported = {item.document.source.path for item in others if item.document}

    def offers(self, span: Span, folder: str, start: str) -> Offers:
        fs = self.view.fs.aside({})
        here = join(self.importers[0].base, folder)
        listing = entries(fs, here, self.bound) if not os.path.isabs(folder) else ()
        named = [(name, entry, path) for name, entry in listing if (path := importable(folder + name))]
        is_partial = len(named) > MAX_PATHS
        if is_partial:
            named = [each for each in named if fits(start, each[0])]
            named = sorted(named, key=lambda each: not each[0].casefold().startswith(start.casefold()))[:MAX_PATHS]
        folders = [
            Offer(f"{name}/", OfferKind.FOLDER, f"{path}/", matches=folder + name, leads_on=True)
            for name, entry, path in named
            if entry.is_folder
        ]
        above = fs.entry(join(here, ".."))
        if not folder.replace("../", "") and above.is_folder and is_inside(above.real, self.bound):
            folders.append(Offer("../", OfferKind.FOLDER, f"{folder}../", leads_on=True))
        files = [(name, entry.real, path) for name, entry, path in named if entry.is_file]
        costs = self._costs([path for _, _, path in files])
        prose: list[Offer] = []
        others: list[Offer] = []
        repeated: list[Offer] = []
        for name, real, path in files:
            if path in costs:
                detail = costs[path] + (", already imported" if real in self.imported else "")
                offer = Offer(name, OfferKind.FILE, path, detail, matches=folder + name)
                (repeated if real in self.imported else prose if is_prose(name) else others).append(offer)
        return Offers(span, [*prose, *folders, *others, *repeated], is_partial)

    def _costs(self, paths: list[str]) -> dict[str, str]:
        """Of those that load. Each is the only import of an imaginary file, so that none affects another."""
        fs = self.view.fs
        trials = {
            (importer.base, path): child(fs.identity(importer.base), f".agentreads-trial-{index}.md")
            for importer in self.importers
            for index, path in enumerate(paths)
        }
        trial = fs.aside({file: f"@{path}\n" for (_, path), file in trials.items()})
        costs = {}
        for path in paths:
            arrivals = []
            for importer in self.importers:
                if (documents := self._arrival(trial, importer, trials[importer.base, path], path)) is None:
                    break
                arrivals.append(documents)
            else:
                total, tokens = sum(each.size for each in arrivals[0]), sum(map(document_tokens, arrivals[0]))
                costs[path] = f"{size(total)}, about {count(tokens, 'token')}" if total else "empty"
        return costs

    def _arrival(self, trial: Snapshot, importer: _Importer, file: str, path: str) -> tuple[Document, ...] | None:
        """None if the agent would not load it, or if it is no text, or if it leads back here."""
        document = importer.agent.read_alone(trial, self.view.project.launch(self.start_folder), file)
        item = next((item for item in document.imports if item.token.path == path), None) if document else None
        if item is None or item.document is None:
            return () if item and item.outcome is ImportOutcome.EMPTY else None
        source = item.document.source
        if source.is_partial or not source.is_utf8 or "\0" in source.text:
            return None
        if any(below.source.path in (self.view.source.path, importer.top) for below, _ in item.document.tree()):
            return None
        return Portion(importer.agent, item.document).blocks
