"""`--format json`, as schemas/show.schema.json describes it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence

from agentreads.cli.show.running import Run
from agentreads.loading.prompt import load_tokens, summary
from agentreads.model.agent import Agent
from agentreads.model.load import Load
from agentreads.model.skill import Skill
from agentreads.text.units import estimate_tokens


def render(loads: Sequence[tuple[Agent, Load]], runs: Mapping[Agent, Run]) -> Iterator[str]:
    shown = [_load(agent, load) | (_run(runs[agent]) if agent in runs else {}) for agent, load in loads]
    yield json.dumps({"schema": 1, "loads": shown}, indent=2) + "\n"


def _run(run: Run) -> dict[str, object]:
    if run.message is None:
        return {"run": None, "refusal": run.refusal}
    text, commands, attached, _ = run.message
    marked = [{"command": slot.value, "start": slot.span.start, "end": slot.span.end} for slot in commands]
    return {"run": {"text": text, "attached": attached, "commands": marked}}


def _load(agent: Agent, load: Load) -> dict[str, object]:
    return {
        "agent": agent.name,
        "version": agent.version,
        "cwd": load.launch.cwd,
        "summary": summary(agent, load),
        "was_run": agent.was_run,
        "tokens": load_tokens(agent, load),
        "blocks": [
            {"path": passage.document.path, "tokens": estimate_tokens(passage.text), "text": passage.text}
            for passage in agent.prompt(load)
            if passage.document
        ],
        "scoped": [{"path": rule.path, "globs": rule.globs, "description": rule.description} for rule in load.scoped],
        "skills": [
            {
                "name": skill.name,
                "description": skill.description,
                "path": skill.path,
                "listed": skill.is_listed,
                "builtin": skill.reading is None,
                "tokens": _entry_tokens(agent, load, skill),
                "status": skill.status.value,
            }
            for skill in load.skills.skills
        ],
        "subagents": [
            {
                "name": each.name,
                "description": each.definition.description if each.definition else "",
                "tools": each.definition.tools if each.definition else "",
                "path": each.definition and each.definition.path,
                "listed": each.is_listed,
                "builtin": each.definition is None,
                "tokens": estimate_tokens(each.entry),
                "status": each.status.value,
            }
            for each in load.subagents.all
        ],
    }


def _entry_tokens(agent: Agent, load: Load, skill: Skill) -> int:
    return estimate_tokens(agent.skills.entry(skill, load.launch.host)) if agent.skills and skill.is_listed else 0
