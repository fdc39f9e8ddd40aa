"""Copies of one text for different agents, which are no longer the same."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from agentreads.files.memo import cached
from agentreads.files.paths import child
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Place, Severity
from agentreads.model.load import Load
from agentreads.model.skill import SKILL_FILE
from agentreads.records import NamedTuple
from agentreads.rules.files.likeness import Likeness, Line, are_written_apart, compared_lines, likeness
from agentreads.rules.files.names import shared_names, skill_roots
from agentreads.rules.rule import Context, Problem, Rule, Site
from agentreads.text.spans import Span
from agentreads.text.wording import count

_MAX_TOLD = 20
_MAX_ALIGNED = 1 << 20  # The product of two files' lines.

DRIFTED = Rule(
    "file-drifted",
    Severity.INFO,
    """Two copies of one text, for different agents, now differ.

    `AGENTS.md`, `CLAUDE.md` and the like in one folder are compared, and so are skills of one name in two agents'
    folders. They count as copies if at least half of each is in the other. The finding is on the first difference, and
    the others are related to it.

    The agents' own names and folders, markup, line breaks, comments, and frontmatter other than `description` are
    no difference. A copy that git ignores is not compared. Two skills that each have a description of their own
    get only a hint.

    Keep the shared text in one file, and import it or link to it from the other.
    """,
)


class _Drift(NamedTuple):
    marks: tuple[str, str]  # The two names or skill roots.
    problem: Problem


@DRIFTED.on(Load)
def _drifted(context: Context, load: Load) -> Iterator[Problem]:
    if not load.launch.touches:
        agent = context.agent
        for marks, problem in _drifts(context.fs, context.site, load.launch.cwd):
            if any(mark in agent.context_names or (agent.skills and mark in agent.skills.roots) for mark in marks):
                yield problem


def are_copies(fs: Snapshot, site: Site, folder: str, one: str, other: str) -> bool:
    """Whether these context files are mirrors, or a matter for this rule."""
    paths = [child(folder, name) for name in shared_names(fs, site, folder)]
    first, second = fs.source(one), fs.source(other)
    is_pair = one in paths and other in paths
    return bool(is_pair and first and second and likeness(fs, first, second) is not Likeness.APART)


@cached
def _drifts(fs: Snapshot, site: Site, folder: str) -> tuple[_Drift, ...]:
    found = []
    reported: set[frozenset[Source]] = set()  # Links lead to one pair by several names.
    for marks, suffix in _pairs(fs, site, folder):
        one, other = (fs.source(child(folder, mark + suffix)) for mark in marks)
        if not one or not other or one.data == other.data or likeness(fs, one, other) is not Likeness.NEAR_COPY:
            continue
        if all(git_sees(fs, site.root, each.path) for each in (one, other)):
            pair = frozenset((one, other))
            if pair not in reported and (problem := _problem(site, one, other)):
                reported.add(pair)
                found.append(_Drift(marks, problem))
    return tuple(found)


def _pairs(fs: Snapshot, site: Site, folder: str) -> Iterator[tuple[tuple[str, str], str]]:
    for names in combinations(shared_names(fs, site, folder), 2):
        yield names, ""
    for roots in combinations(skill_roots(fs, site, folder), 2):
        one, other = (fs.identity(child(folder, root)) for root in roots)
        for name in sorted(fs.names(one).keys() & fs.names(other).keys()) if one != other else ():
            yield roots, f"/{name}/{SKILL_FILE}"


def _problem(site: Site, one: Source, other: Source) -> Problem | None:
    differences = list(_differences(one.parsed(compared_lines), other.parsed(compared_lines)))
    if not differences:
        return None
    name, related = site.short(other.path), []
    for index, (ours, theirs, kind) in enumerate(differences[:_MAX_TOLD]):
        if index and kind != "insert":
            related.append(Place(one.path, ours, "Only in this copy" if kind == "delete" else "This differs too"))
        if not index or kind != "delete":
            related.append(Place(other.path, theirs, "Only in this copy" if kind == "insert" else "The other copy"))
    ours, theirs, kind = differences[0]
    line = other.lines.line_of(theirs.start) + 1
    here = {"delete": "lacks this", "insert": f"has more here, on line {line}"}.get(kind, f"differs on line {line}")
    more = f" They differ in {count(len(differences), 'place')}." if len(differences) > 1 else ""
    sentences = (
        f"{name} is a near-copy of this file, but {here}.{more}",
        "Agents get different instructions: keep one text, and import it or link to it.",
    )
    severity = Severity.HINT if are_written_apart(one, other) else None
    return Problem(one.path, ours, sentences, severity=severity, cause=other.path, related=tuple(related))


def _differences(ours: list[Line], theirs: list[Line]) -> Iterator[tuple[Span, Span, str]]:
    """Where each starts in both files, with difflib's word for it. Text that is only wrapped otherwise is none."""
    from difflib import SequenceMatcher

    one, other = ([line.words for line in lines] for lines in (ours, theirs))
    matcher = SequenceMatcher(None, one, other, autojunk=len(one) * len(other) > _MAX_ALIGNED)
    for kind, start, end, other_start, other_end in matcher.get_opcodes():
        if kind != "equal" and _joined(one[start:end]) != _joined(other[other_start:other_end]):
            yield ours[min(start, len(ours) - 1)].span, theirs[min(other_start, len(theirs) - 1)].span, kind


def _joined(lines: list[tuple[str, ...]]) -> list[str]:
    return [word for line in lines for word in line]
