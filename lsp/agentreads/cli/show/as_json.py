"""`--format json`, as schemas/show.schema.json describes it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from agentreads.loading.prompt import summary
from agentreads.model.agent import Agent
from agentreads.model.load import Load


def render(loads: Sequence[tuple[Agent, Load]]) -> Iterator[str]:
    yield json.dumps({"schema": 1, "loads": [_load(agent, load) for agent, load in loads]}, indent=2) + "\n"


def _load(agent: Agent, load: Load) -> dict[str, object]:
    return {
        "agent": agent.name,
        "version": agent.version,
        "cwd": load.launch.cwd,
        "summary": summary(agent, load),
        "blocks": [{"path": p.document.path, "text": p.text} for p in agent.prompt(load) if p.document],
        "skills": [
            {
                "name": skill.name,
                "description": skill.description,
                "path": skill.path,
                "listed": skill.is_listed,
                "builtin": skill.reading is None,
                "status": skill.status.value,
            }
            for skill in load.skills.skills
        ],
    }
