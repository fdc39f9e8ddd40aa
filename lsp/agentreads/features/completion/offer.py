"""What a completion is."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from agentreads.text.spans import Span

MAX_PATHS = 300


class OfferKind(Enum):
    FILE = "file"
    FOLDER = "folder"
    KEY = "key"
    VALUE = "value"
    SKELETON = "skeleton"


class Offer(NamedTuple):
    label: str
    kind: OfferKind
    text: str
    detail: str = ""
    documentation: str = ""  # Markdown.
    matches: str = ""  # What the typed text is held against, if not `text`.
    snippet: str = ""  # In place of `text`, for a client that has snippets.
    leads_on: bool = False  # More can be completed right after it.


class Offers(NamedTuple):
    span: Span  # What each offer replaces. It lies in one line, and holds the cursor.
    offers: list[Offer]  # Best first.
    is_partial: bool = False  # More typing may bring others.
