"""What each import costs, and how full the file's budget is."""

from __future__ import annotations

from typing import NamedTuple

from agentreads.analysis.arrival.portion import Portion
from agentreads.analysis.arrival.reasons import State
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.project import agents_in_use
from agentreads.features.views.status import Level, Standing, Status, status
from agentreads.model.agent import Agent
from agentreads.model.document import Document
from agentreads.model.load import FileOutcome, Load
from agentreads.model.skill import SkillSet
from agentreads.syntax.mentions import word_at
from agentreads.text.spans import Span
from agentreads.text.units import estimate_tokens
from agentreads.text.wording import count, size


class Cost(NamedTuple):
    span: Span  # From the `@` to the next white space.
    label: str
    explanation: str


class Budget(NamedTuple):
    text: str
    agent: Agent  # Whose preview a click opens.
    is_cut: bool = False


def import_costs(view: FileView) -> list[Cost]:
    """Of the imports that load, each for the first agent in use that loads it."""
    in_use = agents_in_use(view.fs, view.project)
    costs: dict[int, Cost] = {}
    known: dict[Document, tuple[str, str]] = {}
    for agent, document in sorted(view.documents, key=lambda each: each[0].name not in in_use):
        for item in document.imports:
            if item.document and (at := item.token.span.start) not in costs:
                if item.document not in known:
                    known[item.document] = _wording(agent, item.document)
                end = max(item.token.span.end, word_at(view.source.text, at).end)
                costs[at] = Cost(Span(at, end), *known[item.document])
    return sorted(costs.values())


def _wording(agent: Agent, document: Document) -> tuple[str, str]:
    portion = Portion(agent, document)
    tokens = count(portion.tokens, "token")
    below = len({each.source.path for each, _ in document.tree()}) - 1
    nested = f", with the {count(below, 'file')} that it imports" if below else ""
    return size(portion.size), f"About {tokens} in {agent.title}{nested}."


def budget(view: FileView) -> Budget | None:
    """The limit that is closest to full among the agents in use, and any other agent's that is nearly full."""
    launch, in_use = view.project.launch(view.project.root), agents_in_use(view.fs, view.project)
    loads = [(agent, load or Load(launch, (), SkillSet((skill,)))) for agent, skill, load in view.skills]
    loads = loads or [(use.agent, use.load) for use in view.uses] or view.callers
    used = [each for each in loads if each[0].name in in_use] or loads
    found = status(used, view.source.path, view.project.site.token_budget)
    if found is None or _waits(view, found.agent):
        return None
    parts = [_figure(found)]
    if _standing(found).arrives and (tokens := _tokens(view, found.agent)):
        parts.append(f"this file is about {count(tokens, 'token')}")
    worst = status(loads, view.source.path)
    shown = [found]
    if worst and worst.agent is not found.agent and worst.level is not Level.FINE:
        parts.append(_figure(worst))
        shown.append(worst)
    cutting = next((each.agent for each in shown if _standing(each).loses_text), None)
    return Budget(" · ".join(parts), cutting or found.agent, cutting is not None)


def _waits(view: FileView, agent: Agent) -> bool:
    """Another lens says for what."""
    return any(use.agent is agent and not use.steps and use.file.outcome is FileOutcome.ON_DEMAND for use in view.uses)


def _standing(found: Status) -> Standing:
    return next(each for each in found.standings if each.agent is found.agent)


def _figure(found: Status) -> str:
    standing = _standing(found)
    usage = standing.usage
    if usage is None:
        return f"{found.agent.title}: {size(standing.size) if standing.arrives else standing.detail}"
    fate = "" if standing.fate.state is State.LOADED else f", {standing.fate.word}"
    if standing.counts_tokens and usage.is_over:
        fate = ", over budget"
    return f"{found.agent.title}: {standing.amount} ({usage.share:.0%}){fate}"


def _tokens(view: FileView, agent: Agent) -> int:
    document = dict(view.documents).get(agent)
    return Portion(agent, document).tokens if document else estimate_tokens(view.source.text)
