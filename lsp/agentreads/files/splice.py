"""Edits in code points, carried out on a file's bytes."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.files.source import Source
from agentreads.text.spans import Edit, apply_edits

_REPLACEMENT = "\ufffd"
_LONGEST_SEQUENCE = 4


def is_editable(source: Source) -> bool:
    """Offsets mean nothing in UTF-16, and of a file past our size limit we hold only the start."""
    return not source.is_utf16 and not source.is_partial


def spliced(source: Source, edits: Iterable[Edit]) -> bytes:
    """Bytes that are not UTF-8 stay as they are, also where an edit writes their U+FFFD again, as quoting does."""
    if source.is_utf8:
        return apply_edits(source.text, edits).encode()
    text = source.text
    originals = iter(_bytes_behind_replacements(source))

    def restored(written: str, replaced: str) -> bytes:
        own = iter([next(originals) for _ in range(replaced.count(_REPLACEMENT))])
        first, *others = written.split(_REPLACEMENT)
        return first.encode() + b"".join(next(own, _REPLACEMENT.encode()) + part.encode() for part in others)

    pieces = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        kept = text[done : edit.span.start]
        pieces += [restored(kept, kept), restored(edit.text, edit.span.of(text))]
        done = edit.span.end
    return b"".join(pieces) + restored(text[done:], text[done:])


def _bytes_behind_replacements(source: Source) -> list[bytes]:
    data, found, at = source.data, [], 0
    for part in source.text.split(_REPLACEMENT)[:-1]:
        at += len(part.encode())
        length = len(_REPLACEMENT.encode())
        try:
            data[at : at + _LONGEST_SEQUENCE].decode()
        except UnicodeDecodeError as error:
            length = length if error.start else error.end
        found.append(data[at : at + length])
        at += length
    return found
