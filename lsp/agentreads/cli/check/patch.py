"""Fixes as a diff in git's format, which `git apply` and `patch -p1` take. It is bytes, to be exact."""

from __future__ import annotations

import difflib
import io
import os
import re
from collections.abc import Iterator

from agentreads.analysis.fix_rounds import Fixed
from agentreads.analysis.references.moving import files_at
from agentreads.files.paths import relative
from agentreads.files.snapshot import Snapshot

_FILE_MODE = b"100644"
_LINK_MODE = b"120000"


def patch(fs: Snapshot, fixed: Fixed, base: str) -> bytes:
    """`fs` has the files as they were."""
    draft = fixed.draft
    moved = {path for old, _ in draft.moves for path in files_at(fs, old)}  # A diff knows no folders.
    lines: list[bytes] = []
    for path in sorted(moved | fixed.originals.keys()):
        old, new = relative(path, base), relative(draft.destination(path), base)
        a, b = _quoted(f"a/{old}"), _quoted(f"b/{new}")
        lines.append(b"diff --git %s %s\n" % (a, b))
        if old != new:
            lines.append(b"rename from %s\nrename to %s\n" % (_quoted(old), _quoted(new)))
        if path in fixed.originals:
            lines += _hunks(fixed.originals[path], draft.contents[path], a, b)
    files = [(path, _FILE_MODE, data) for path, data in fixed.created.items()]
    links = [(path, _LINK_MODE, os.fsencode(link)) for path, link in draft.links.items()]
    for path, mode, data in sorted(files + links):
        a, b = (_quoted(f"{side}/{relative(draft.destination(path), base)}") for side in "ab")
        lines += [b"diff --git %s %s\nnew file mode %s\n" % (a, b, mode), *_hunks(b"", data, b"/dev/null", b)]
    return b"".join(lines)


def _hunks(old: bytes, new: bytes, old_name: bytes, new_name: bytes) -> Iterator[bytes]:
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    for line in difflib.diff_bytes(difflib.unified_diff, before, after, old_name, new_name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _quoted(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = re.sub(rb'[\x00-\x1f\x7f"\\]', lambda found: b"\\%03o" % found[0][0], name)
    return b'"%s"' % escaped if escaped != name or b" " in name else name
