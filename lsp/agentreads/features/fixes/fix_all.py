"""Every safe fix in one file, and those that they bring to light."""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import pairwise

from agentreads.analysis.check import Report, Target, with_proven_fixes
from agentreads.analysis.findings.merge import merge
from agentreads.analysis.fix_rounds import FixOptions, in_rounds
from agentreads.analysis.per_file.rechecking import results_about
from agentreads.analysis.references.file_references import can_rewrite
from agentreads.analysis.workspace import Workspace
from agentreads.files.draft import Draft
from agentreads.text.lines import LineIndex
from agentreads.text.spans import Edit, Span

_MAX_RECHECKED = 1 << 18  # The editor waits while each round checks the whole text. What is left takes another call.


def fix_all(workspace: Workspace, path: str) -> list[Edit]:
    """Against the text as it stands. It may run on each save, so it changes no other file, and leaves hints alone."""
    source = workspace.fs.source(path)
    if source is None or not can_rewrite(source):
        return []
    real, project, options = source.path, workspace.project_of(path), FixOptions(only_file=source.path)
    jobs = workspace.jobs_near(project, path)

    def recheck(draft: Draft) -> Report:
        if draft.contents:
            findings = merge(draft, project, results_about(draft, project, jobs, {real}))
        else:
            findings = workspace.findings_in(path)
        own = [finding for finding in findings if any(edit.path == real for fix in finding.fixes for edit in fix.edits)]
        fs = draft if draft.contents else workspace.fs
        return Report(with_proven_fixes(fs, project, own, options.least), {real}, (project,))

    enough = 1 + _MAX_RECHECKED // max(1, len(source.text))
    fixed = in_rounds(Draft({}, (), workspace.fs), recheck, [Target(real)], options, enough)
    return _difference(real, source.text, fixed.draft.text(real)) if fixed.originals else []


def _difference(path: str, old: str, new: str) -> list[Edit]:
    """By lines, so that the cursor and the marks in other lines stay where they are."""
    cuts = [[*LineIndex(text).starts, len(text)] for text in (old, new)]
    lines = [[text[a:b] for a, b in pairwise(own)] for text, own in zip((old, new), cuts, strict=True)]
    return [
        Edit(path, Span(cuts[0][start], cuts[0][end]), "".join(lines[1][new_start:new_end]))
        for change, start, end, new_start, new_end in SequenceMatcher(None, lines[0], lines[1]).get_opcodes()
        if change != "equal"
    ]
