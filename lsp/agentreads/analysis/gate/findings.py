"""A fix removes the finding that it is for."""

from __future__ import annotations

from collections.abc import Sequence

from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.launches.jobs import Job, Launched
from agentreads.analysis.launches.walk import jobs_of
from agentreads.analysis.per_file.rechecking import results_about
from agentreads.analysis.projects.project import agents_in_use
from agentreads.files.paths import is_inside
from agentreads.model.finding import Finding, Severity
from agentreads.text.spans import Edit, Span


def still_hit(trial: Trial, findings: Sequence[Finding]) -> list[set[str]]:
    """For each finding, those of its agents that have it after the trial too."""
    after, project = trial.after, trial.project
    # The agents in use are also held against one another.
    asked = agents_in_use(trial.before, project).union(*(finding.agents for finding in findings))
    project = project._replace(agents=tuple([agent for agent in project.agents if agent.name in asked]))
    paths = {after.destination(finding.path) for finding in findings}
    jobs: list[Job] = [Launched(project.root)]
    for path in dict.fromkeys((*paths, *map(after.destination, trial.near))):
        jobs += jobs_of(after, project, path) if is_inside(path, project.root) else ()
    starts: dict[tuple[str, str], list[tuple[int, str, bool]]] = {}
    for result in results_about(after, project, jobs, paths, frozenset(finding.code for finding in findings)):
        for rule, problem, _ in result.violations:
            place = (
                problem.span.start,
                result.agent,
                problem.severity is Severity.HINT and not problem.severity_in_use,
            )
            starts.setdefault((problem.path, rule.code), []).append(place)
    edits = {file.before.path: file.edits for file in trial.edited}
    found = []
    for finding in findings:
        where = _where_now(finding.span, edits.get(finding.path, ()))
        again = starts.get((after.destination(finding.path), finding.code), ()) if where else ()
        is_loud = finding.severity > Severity.HINT
        hit = {agent for at, agent, is_hint in again if where and where.holds(at) and not (is_hint and is_loud)}
        found.append(hit.intersection(finding.agents))
    return found


def _where_now(span: Span, edits: Sequence[Edit]) -> Span | None:
    """Where a finding that started here could start after the edits. None if its text is removed."""
    shift = 0
    for _, (start, end), text in edits:
        if start > span.start:
            break
        if end > span.start or start == span.start:
            is_removed = not text and end >= span.end
            return None if is_removed else Span(start + shift, start + shift + len(text) + 1)
        shift += len(text) - (end - start)
    return Span(span.start + shift, span.start + shift + 1)
