"""How much of one document reaches the model, at one place in a prompt."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.analysis.arrival.reasons import LOADED, PAST_THE_CUT, Fate, State
from agentreads.loading.prompt import cut_offset, document_tokens
from agentreads.model.agent import Agent
from agentreads.model.document import Document, Inclusion, Marker, Step
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.records import NamedTuple
from agentreads.text.units import estimate_tokens

OVER_A_LIMIT = (FileOutcome.DROPPED, FileOutcome.TOO_LARGE)
_CUT_INSIDE = Fate(State.CUT, "cut", "the size limit falls inside it")


class Portion(NamedTuple):
    agent: Agent
    document: Document
    room: int | None = None  # How many code points of the resulting text arrive. None: all.

    @property
    def blocks(self) -> tuple[Document, ...]:
        """The document, and where the agent pastes nothing, each one that it imports."""
        importing = self.agent.importing
        if importing is None or importing.pastes:
            return (self.document,)
        return tuple(below for below, _ in self.document.tree())

    @property
    def size(self) -> int:
        """In bytes, with imports and before any cut."""
        return sum(block.size for block in self.blocks)

    @property
    def tokens(self) -> int:
        """An estimate for what arrives."""
        if self.room is None:
            return sum(map(document_tokens, self.blocks))
        return estimate_tokens(self.document.text(self.room))

    @property
    def fate(self) -> Fate:
        return LOADED if self.room is None else _CUT_INSIDE if self.room else PAST_THE_CUT

    def imports(self) -> dict[int, Portion]:
        """Of each import that loads, by the offset of its token."""
        if self.room is None:
            items = self.document.imports
            return {item.token.span.start: Portion(self.agent, item.document) for item in items if item.document}
        found = {}
        room = self.room
        for piece in self.document.pieces:
            if isinstance(piece, Inclusion):
                length = piece.document.length
                found[piece.offset] = Portion(self.agent, piece.document, None if length <= room else max(0, room))
                room -= length
            else:
                room -= len(piece.text) if isinstance(piece, Marker) else piece.end - piece.start
        return found

    def below(self, steps: Iterable[Step]) -> Portion:
        """Of the document that these imports lead to."""
        portion = self
        for _, item in steps:
            if item.document:
                portion = portion.imports().get(item.token.span.start) or Portion(self.agent, item.document, self.room)
        return portion


def portion_of(agent: Agent, file: ContextFile, document: Document) -> Portion:
    """`document` is the file's own."""
    return Portion(agent, document, 0 if file.outcome in OVER_A_LIMIT else cut_offset(file))
