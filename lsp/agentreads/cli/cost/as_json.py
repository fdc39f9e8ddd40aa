"""`--format json`, as schemas/cost.schema.json describes it."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence

from agentreads.analysis.cost.ranking import Ranking
from agentreads.analysis.cost.repeats import Repeat
from agentreads.loading.parts import Part, PartKind

_KINDS = {PartKind.SKILL: "skill", PartKind.SUBAGENT: "subagent"}


def render(rankings: Sequence[Ranking], in_use: Collection[str], budget: int | None) -> str:
    agents = [_agent(each, each.agent.name in in_use) for each in rankings]
    return json.dumps({"schema": 1, "budget": budget, "agents": agents}, indent=2) + "\n"


def _agent(ranking: Ranking, is_in_use: bool) -> dict[str, object]:
    parts = [(part, "always", "") for part in ranking.always]
    parts += [(each.part, "on-touch", each.by) for each in ranking.on_touch]
    twice = [(each, "always") for each in ranking.twice] + [(each, "on-touch") for each in ranking.twice_on_touch]
    read = ranking.costliest
    return {
        "agent": ranking.agent.name,
        "in_use": is_in_use,
        "cwd": ranking.launch.cwd,
        "tokens": ranking.tokens,
        "items": [_item(*each) for each in sorted(parts, key=lambda each: -each[0].tokens)],
        "costliest_read": {"path": read.path, "tokens": read.tokens} if read else None,
        "twice": [_repeat(*each) for each in sorted(twice, key=lambda each: -each[0].tokens)],
    }


def _item(part: Part, when: str, by: str) -> dict[str, object]:
    return {
        "kind": _KINDS.get(part.kind, "section"),
        "path": part.path or None,
        "line": part.line + 1,
        "title": part.title,
        "tokens": part.tokens,
        "when": when,
        "via": "listing" if part.is_entry else "import" if part.kind is PartKind.IMPORT else "file",
        "copies": part.copies,
        "touch": by or None,
    }


def _repeat(repeat: Repeat, when: str) -> dict[str, object]:
    again, first, tokens = repeat
    earlier = {"path": first.path, "line": first.number + 1}
    return {"path": again.path, "line": again.number + 1, "first": earlier, "tokens": tokens, "when": when}
