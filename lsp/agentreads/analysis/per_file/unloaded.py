"""An open context file that no agent loads still has its imports checked."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from agentreads.analysis.findings.merge import merging
from agentreads.analysis.launches.running import CheckResult, check_tree
from agentreads.analysis.per_file.readers import read_alone
from agentreads.analysis.projects.project import Project
from agentreads.analysis.projects.samples import is_in_a_skill
from agentreads.files.paths import parent
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding
from agentreads.rules.rule import Site


def if_they_were_loaded(
    fs: Snapshot, project: Project, reals: Iterable[str], found: Collection[CheckResult], known: Iterable[Finding]
) -> Iterator[Finding | None]:
    """The findings to add to `known`, with a None at each place to pause.

    They are merged apart from `found`: who reads a file decides the severity and the fixes of its findings, and a
    reading that is only supposed must not.
    """
    supposed = supposed_results(fs, project, project.site, reals, found)
    if not any(result.violations for result in supposed):
        return
    told = {(finding.path, finding.span, finding.code) for finding in known}
    for finding in merging(fs, project, supposed):
        yield finding if finding and (finding.path, finding.span, finding.code) not in told else None


def supposed_results(
    fs: Snapshot, project: Project, site: Site, reals: Iterable[str], found: Collection[CheckResult]
) -> list[CheckResult]:
    """For each of these files that nothing in `found` reads. They say nothing about a file that is really read."""
    supposed = [
        check_tree(fs, site, agent, document)
        for real in dict.fromkeys(reals)
        if not any(real in result.read for result in found) and not is_in_a_skill(fs, project.root, parent(real))
        for agent, document in read_alone(fs, project, real)
    ]
    read = {path for result in found for path in result.read} if supposed else set()
    return [
        result._replace(
            violations=tuple([each for each in result.violations if each.problem.path not in read]),
            read=tuple([path for path in result.read if path not in read]),
            working=tuple([place for place in result.working if place[0] not in read]),
        )
        for result in supposed
    ]
