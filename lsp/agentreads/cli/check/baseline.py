"""`--write-baseline`, and telling of entries that no longer match."""

from __future__ import annotations

import os
from collections import Counter

from agentreads.analysis.check import Report, Target, check
from agentreads.analysis.findings.merge import MAX_FINDINGS
from agentreads.analysis.internal_errors import collected
from agentreads.cli.errors import UsageError, reason
from agentreads.cli.options import working_folder
from agentreads.cli.output import complain, inert
from agentreads.config.baseline import FILE_NAME, Entry, entry_of, read_baseline, written
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft
from agentreads.files.paths import child, is_inside, shorten
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Severity
from agentreads.text.wording import count, excerpt, printable

_MAX_TOLD = 10
_MAX_ROUNDS = 50


def tell_of_stale_entries(report: Report) -> None:
    for root, entry in report.stale[:_MAX_TOLD]:
        path = excerpt(shorten(child(root, entry.path), working_folder()), 160)
        complain(f"{path}: the baseline's {excerpt(entry.code)} no longer matches")
    if more := len(report.stale[_MAX_TOLD:]):
        complain(f"and {more:,} more in the baseline")
    complain("--write-baseline drops what no longer matches")


def write(fs: Snapshot, targets: list[Target], flags: Settings) -> int:
    """Entries for files that were not checked stay. Raises SettingsError."""
    first = report = check(fs, targets, flags, fixes_from=None)
    roots = [project.root for project in report.projects]
    entries = {root: Counter(() if flags.ignores_baseline else read_baseline(fs, root).entries) for root in roots}
    for root, entry in report.stale:
        entries[root][entry] -= 1
    # A file shows only so many findings. Once those are accepted, the next ones show.
    for _ in range(_MAX_ROUNDS):
        if not (new := _new_entries(fs, roots, report)):
            break
        for root, entry in new:
            entries[root][entry] += 1
        if max(Counter(finding.path for finding in report.findings).values()) <= MAX_FINDINGS:
            break
        draft = Draft({_place(fs, root): written(entries[root].elements()).encode() for root in roots}, (), fs)
        report = check(draft, targets, flags._replace(ignores_baseline=False), fixes_from=None)
    if collected():
        return 0  # What a loader or a rule failed to see would be dropped.
    for root in roots:
        is_nested = any(root != other and is_inside(root, other) for other in roots)
        if entries[root].total() or not is_nested or fs.present(root, (FILE_NAME,)):
            _save(fs, root, entries[root], sum(own == root for own, _ in first.stale))
    return 0


def _new_entries(fs: Snapshot, roots: list[str], report: Report) -> list[tuple[str, Entry]]:
    found = []
    for finding in report.findings:
        root = max((root for root in roots if is_inside(finding.path, root)), key=len, default=None)
        if root and finding.severity > Severity.HINT and (entry := entry_of(fs, root, finding)):
            found.append((root, entry))
    return found


def _place(fs: Snapshot, root: str) -> str:
    path = child(root, FILE_NAME)
    if fs.entry(path).is_link:
        raise UsageError(f"{shorten(path, working_folder())} is a symbolic link, and is not written through")
    return path


def _save(fs: Snapshot, root: str, entries: Counter[Entry], dropped: int) -> None:
    path = _place(fs, root)
    name, temporary = shorten(path, working_folder()), f"{path}.{os.getpid()}.tmp"
    line_end = "\r\n" if "\r\n" in fs.text(path) else "\n"
    try:
        with open(temporary, "x", encoding="utf-8", newline=line_end) as file:
            file.write(written(entries.elements()))
        os.replace(temporary, path)
    except OSError as error:
        raise UsageError(f"cannot write {name}: {reason(error)}") from None
    finally:
        if os.path.lexists(temporary):
            os.unlink(temporary)
    gone = f", and dropped {dropped:,} that no longer {'matches' if dropped == 1 else 'match'}" if dropped else ""
    print(inert(printable(f"Wrote {count(entries.total(), 'finding')} to {name}{gone}.")))
