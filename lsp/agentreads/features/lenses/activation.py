"""When a rule or a scoped skill reaches the model, in a line."""

from __future__ import annotations

from agentreads.analysis.arrival import reasons
from agentreads.analysis.per_file.readers import FileUse, FileView
from agentreads.analysis.projects.project import agents_in_use
from agentreads.features.keys.rule_keys import rule_keys
from agentreads.files.paths import is_inside
from agentreads.loading.scopes import matching_files
from agentreads.model.activation import Scope, Trigger
from agentreads.model.agent import Agent
from agentreads.model.load import FileOutcome
from agentreads.text.wording import count, listed

_MAX_COUNTED = 100
_WHEN = {
    Trigger.ALWAYS: "loads always",
    Trigger.DESCRIPTION: "loads when the model asks for it, by its description",
    Trigger.MANUAL: "loads only when the user mentions it",
}


def when_it_loads(view: FileView) -> tuple[str, Agent] | None:
    """For the agents in use, with the first of them. None for a file that is no rule and has no scope."""
    uses = [use for use in view.uses if not use.steps]
    is_rule = any(use.file.activation.trigger is not Trigger.ALWAYS for use in uses) or rule_keys(view)
    answers = {use.agent: _of_rule(view, use) for use in uses} if is_rule else {}
    answers |= {
        agent: f"listed {_on_touch(view, skill.scope)}" for agent, skill, load in view.skills if load and skill.scope
    }
    in_use = agents_in_use(view.fs, view.project)
    agents = [agent for agent in answers if agent.name in in_use] or list(answers)
    titles: dict[str, list[str]] = {}
    for agent in agents:
        titles.setdefault(answers[agent], []).append(agent.title)
    return (" · ".join(f"{listed(names)}: {text}" for text, names in titles.items()), agents[0]) if agents else None


def _of_rule(view: FileView, use: FileUse) -> str:
    file = use.file
    if not file.is_loaded and file.outcome is not FileOutcome.ON_DEMAND:
        _, word, reason = reasons.of_file(use.load, file)
        return f"does not load ({reason or word})"
    if file.activation.scope:
        return f"loads {_on_touch(view, file.activation.scope)}"
    if file.activation.trigger is Trigger.ALWAYS and use.load.launch.cwd != view.project.root:
        return f"loads whenever it works in {view.project.site.short(use.load.launch.cwd)}"
    return _WHEN[file.activation.trigger]


def _on_touch(view: FileView, scope: Scope) -> str:
    root = view.project.root
    if not any(is_inside(base, root) for base in scope.bases):
        return "when a matching file is touched"
    matches = len(matching_files(view.fs, root, scope, _MAX_COUNTED + 1))
    amount = f"over {_MAX_COUNTED} files" if matches > _MAX_COUNTED else count(matches, "file")
    return f"when a matching file is touched ({amount if matches else 'there is none'})"
