"""No name hides another in Cursor, so a file that was kept for each agent arrives once for each."""

from __future__ import annotations

from agentreads.agents.cursor import LEGACY_FILE, MARKDOWN_NAMES
from agentreads.files.paths import name_of, relative
from agentreads.loading.candidates import left_out
from agentreads.model.load import ContextFile, FileOutcome, LoaderIssue, LoaderIssueKind
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import first_line
from agentreads.text.wording import excerpt, size

_NAMES = (*MARKDOWN_NAMES, LEGACY_FILE)  # Of two that are alike, the later one is the copy.
_MIN_SHARED = 200  # Characters.


def without_copies(files: list[ContextFile], root: str) -> tuple[ContextFile, ...]:
    """Of one folder. The editor sends an exact copy of AGENTS.md in CLAUDE.md once."""
    named = {name_of(file.path): file for file in files if file.is_loaded}
    kept: list[ContextFile] = []
    changed: dict[ContextFile, ContextFile] = {}
    for file in (named[name] for name in _NAMES if name in named):
        if name_of(file.path) == "CLAUDE.md" and kept and _text(kept[0]).strip() == _text(file).strip():
            changed[file] = left_out(file, FileOutcome.ALREADY_LOADED)
            continue
        if issue := next(filter(None, (_near_copy(file, other, root) for other in kept)), None):
            changed[file] = file._replace(issues=(issue,))
        kept.append(file)
    return tuple([changed.get(file, file) for file in files])


def _text(file: ContextFile) -> str:
    return file.document.text() if file.document else ""


def _near_copy(file: ContextFile, other: ContextFile, root: str) -> LoaderIssue | None:
    if file.document is None or file.real == other.real:  # A link has a finding of its own.
        return None
    own, others = ({line.strip() for line in _text(each).splitlines()} for each in (file, other))
    shared = "".join(own & others)
    if len(shared) < max(_MIN_SHARED, min(sum(map(len, own)), sum(map(len, others))) / 2):
        return None
    message = (
        f"{WHO} send{S} both this file and {excerpt(relative(other.path, root))}, "
        f"which share {size(len(shared.encode()))} of text."
    )
    line = first_line(file.document.source.text)
    return LoaderIssue(
        LoaderIssueKind.REPEATED, file.real, line, message, advice="Keep what they share in one of them."
    )
