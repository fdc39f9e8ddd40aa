"""Radian's blocks and its startup line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.radian.context import FILE_LIMIT, counted_size
from agentreads.files.paths import shorten
from agentreads.loading.prompt import escaped_attribute
from agentreads.model.document import Document, Import, ImportOutcome
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, Load, Passage
from agentreads.text.blanks import RUST_SPACE
from agentreads.text.units import Unit, cut

_UNREPORTED = (ImportOutcome.LOADED, ImportOutcome.CYCLE, ImportOutcome.TOO_DEEP)


def prompt(load: Load) -> Iterator[Passage]:
    for file in load.files:
        for document in file.blocks:
            yield Passage(f'<project_instructions path="{escaped_attribute(file.path)}">\n')
            yield Passage(_block_text(document), document, file)
            yield Passage("\n</project_instructions>\n\n")


def _block_text(document: Document) -> str:
    text = cut(document.text(FILE_LIMIT + 1), FILE_LIMIT, Unit.BYTES)
    if document.size > FILE_LIMIT:
        text += f"\n[truncated: only the first 64 KiB of {document.size} bytes were loaded]"
    return re.sub(r"<(?=/project_instructions)", "&lt;", text.rstrip(RUST_SPACE), flags=re.I | re.A)


def startup_line(load: Load) -> str:
    return ", ".join(_entry(file, d, load.launch) for file in load.files for d in file.blocks) or "none"


def _entry(file: ContextFile, document: Document, launch: Launch) -> str:
    sizes: dict[str, int] = {}
    not_read: dict[str, None] = {}
    for item in _in_text_order(document, set()):
        if item.document:
            sizes.setdefault(item.target, item.document.size)
        elif item.outcome not in _UNREPORTED:
            not_read[item.token.path] = None
    parts = [_size(counted_size(file))]
    parts += [f"+{shorten(path, launch.cwd, launch.host.home)} {_size(size)}" for path, size in sizes.items()]
    if document.size > FILE_LIMIT:
        parts.append("truncated")
    if not_read:
        parts.append("not read: " + ", ".join(not_read))
    return f"{shorten(file.path, launch.cwd, launch.host.home)} ({', '.join(parts)})"


def _in_text_order(document: Document, seen: set[Document]) -> Iterator[Import]:
    seen.add(document)
    for item in document.imports:
        yield item
        if item.document and item.document not in seen:
            yield from _in_text_order(item.document, seen)


def _size(amount: int) -> str:
    return f"{amount} B" if amount < 1024 else f"{amount / 1024:.1f} KB"
