"""Files that are written for Claude Code, and reach Copilot CLI twice or not at all."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.copilot import DOT_CLAUDE_FILE
from agentreads.agents.copilot.folders import find
from agentreads.files.paths import shorten
from agentreads.files.snapshot import Snapshot
from agentreads.model.load import ContextFile, FileOutcome, LoaderIssue, LoaderIssueKind
from agentreads.text.agreement import DOES, WHO, S
from agentreads.text.blanks import collapse
from agentreads.text.spans import first_line
from agentreads.text.wording import excerpt, size


def repeats(files: tuple[ContextFile, ...], root: str) -> Iterator[LoaderIssue]:
    """A file that loads by its own name and is imported too, as AGENTS.md is by many a CLAUDE.md."""
    loaded = {file.real for file in files if file.is_loaded}
    for file in files:
        for document, steps in file.document.tree() if file.document and file.is_loaded else ():
            if steps and document.source.path in loaded and document.size:
                importer, item = steps[-1]
                message = (
                    f"{WHO} send{S} {excerpt(shorten(document.source.path, root))} twice, by its own name and "
                    f"through this import: {size(document.size)} more in every request."
                )
                is_pointer = len(steps) == 1 and "\n" not in importer.source.text.strip()
                advice = "A symbolic link to it, in this file's place, is sent once." if is_pointer else ""
                yield LoaderIssue(
                    LoaderIssueKind.REPEATED, importer.source.path, item.token.span, message, advice=advice
                )


def unread(fs: Snapshot, root: str, files: tuple[ContextFile, ...]) -> tuple[ContextFile, ...]:
    """The root's `.claude/CLAUDE.md`, which the manual lists."""
    path = find(fs, root, DOT_CLAUDE_FILE)
    source = fs.source(path) if path else None
    if path is None or source is None or any(file.path == path for file in files):
        return ()
    sent = [below.source for file in files for top in file.blocks for below, _ in top.tree()]
    words = collapse(source.text)
    is_pointer = all(word.startswith("@") for word in words.split())
    issues: tuple[LoaderIssue, ...] = ()
    if not is_pointer and all(collapse(other.text) != words for other in sent):
        message = f"{WHO} {DOES} not read {DOT_CLAUDE_FILE} at the root, though its manual lists it."
        line, advice = first_line(source.text), "Move it to CLAUDE.md."
        issues = (LoaderIssue(LoaderIssueKind.NOT_READ, source.path, line, message, advice=advice),)
    reason = f"{DOT_CLAUDE_FILE} is read only in subfolders"
    remark = "Copilot in VS Code loads it"
    return (ContextFile(path, source.path, FileOutcome.EXCLUDED, reason=reason, issues=issues, remark=remark),)
