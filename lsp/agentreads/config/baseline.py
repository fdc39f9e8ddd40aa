"""The baseline: findings that a team has accepted for now, and that count as hints."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from agentreads.files.disk import ReadError
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, relative
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Place, Severity
from agentreads.records import NamedTuple
from agentreads.syntax.data import DataError, read_json
from agentreads.text.blanks import collapse
from agentreads.text.spans import Span, first_line, line_around
from agentreads.text.wording import excerpt

FILE_NAME = ".agentreads-baseline.json"
SCHEMA = 1
_ABOUT_TEXT = ("import-", "path-", "file-secret", "file-hidden-text")  # Even where it fills a file's first line.
_REMEDY = "Fix it, or write it again with `agentreads check --no-baseline --write-baseline`."


class Entry(NamedTuple):
    path: str  # From the root.
    code: str
    fingerprint: str  # Of the underlined text, so that no secret is stored. Empty for a whole file.


class Baseline(NamedTuple):
    entries: tuple[Entry, ...] = ()
    errors: tuple[Place, ...] = ()


@cached
def read_baseline(fs: Snapshot, root: str) -> Baseline:
    if not fs.present(root, (FILE_NAME,)):
        return Baseline()
    path = child(root, FILE_NAME)
    source = fs.read(path)
    if isinstance(source, ReadError):
        return Baseline(errors=(Place(path, Span(0, 0), f"The baseline cannot be read: {source.value}."),))
    found = _parsed(source.text)
    if isinstance(found, DataError):
        message = f"The baseline is damaged: {excerpt(found.problem)}. {_REMEDY}"
        return Baseline(errors=(Place(source.path, found.span, message),))
    return Baseline(found)


def _parsed(text: str) -> tuple[Entry, ...] | DataError:
    if conflict := re.search(r"(?m)^<{7}", text):
        return DataError(line_around(text, conflict.start()), "it holds a merge conflict")
    data = read_json(text)
    if isinstance(data, DataError):
        return data
    if data.get("schema") != SCHEMA:
        return DataError(_line_of(text, '"schema"'), f"`schema` must be {SCHEMA} for this version of agentreads")
    rows = data.get("findings")
    if not isinstance(rows, list):
        return DataError(_line_of(text, '"findings"'), "`findings` must be a list")
    for number, row in enumerate(rows):
        is_entry = isinstance(row, dict) and all(isinstance(row.get(key), str) for key in Entry._fields)
        if not is_entry and row != {}:
            return DataError(_line_of_row(text, number), "an entry needs the strings `path`, `code` and `fingerprint`")
    return tuple(Entry(*(row[key] for key in Entry._fields)) for row in rows if row)


def _line_of(text: str, key: str) -> Span:
    return line_around(text, max(0, text.find(key)))


def _line_of_row(text: str, number: int) -> Span:
    from json import JSONDecoder

    gap = re.compile(r"[\s,]*")
    opener = re.search(r'"findings"\s*:\s*\[\s*', text)
    if opener is None:
        return first_line(text)
    at = opener.end()
    for _ in range(number):
        at = JSONDecoder().raw_decode(text, at)[1]
        at += len(found[0]) if (found := gap.match(text, at)) else 0
    return line_around(text, at)


def written(entries: Iterable[Entry]) -> str:
    """Sorted, with an entry on each line and no line numbers or counts, so that branches seldom conflict.

    The list ends with `{}`, so that every entry has its comma: a change touches no other line, and to keep both sides
    of a conflict is valid JSON.
    """
    import json

    rows = "".join(f"    {json.dumps(entry._asdict())},\n" for entry in sorted(entries))
    return f'{{\n  "schema": {SCHEMA},\n  "findings": [\n{rows}    {{}}\n  ]\n}}\n'


def entry_of(fs: Snapshot, root: str, finding: Finding) -> Entry | None:
    """None for a finding outside the project."""
    from hashlib import sha256

    if not is_inside(finding.path, root):
        return None
    text = fs.text(finding.path)
    is_about_file = finding.span == first_line(text) and not finding.code.startswith(_ABOUT_TEXT)
    underlined = "" if is_about_file else collapse(finding.span.of(text))
    fingerprint = sha256(underlined.encode("utf-8", "replace")).hexdigest()[:12] if underlined else ""
    return Entry(relative(finding.path, root), finding.code, fingerprint)


def split_by_baseline(fs: Snapshot, root: str, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The new findings, and the accepted ones as hints. An entry covers one finding: the first in its file."""
    left = Counter(read_baseline(fs, root).entries)
    accepted: dict[int, Finding] = {}
    for finding in sorted(findings, key=lambda finding: finding.span) if left else ():
        if finding.severity > Severity.HINT and (entry := entry_of(fs, root, finding)) and left[entry]:
            left[entry] -= 1
            accepted[id(finding)] = finding._replace(severity=Severity.HINT, is_in_baseline=True)
    return [finding for finding in findings if id(finding) not in accepted], list(accepted.values())


def unmatched(fs: Snapshot, root: str, findings: Iterable[Finding]) -> list[Entry]:
    matched = Counter(entry_of(fs, root, finding) for finding in findings if finding.is_in_baseline)
    entries: Counter[Entry | None] = Counter(read_baseline(fs, root).entries)
    return [entry for entry in (entries - matched).elements() if entry]
