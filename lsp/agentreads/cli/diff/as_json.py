"""The differences as JSON. The fields are a contract, so each is written out: see schemas/diff.schema.json."""

from __future__ import annotations

import json

from agentreads.cli.diff.changes import Change, Comparison


def render(comparison: Comparison) -> str:
    agents = [
        {
            "agent": each.agent.name,
            "tokens": {"before": each.tokens_before, "after": each.tokens_after},
            "changes": [_change(change) for change in each.changes],
        }
        for each in comparison.agents
    ]
    root, revision, commit, _ = comparison
    return json.dumps({"schema": 1, "root": root, "revision": revision, "commit": commit, "agents": agents}) + "\n"


def _change(change: Change) -> dict[str, object]:
    before, after = change.before, change.after
    return {
        "change": change.effect.value,
        "kind": change.kind,
        "path": change.subject.path or None,
        "name": change.subject.skill,
        "tokens": {"before": before.tokens, "after": after.tokens},
        "cut": {"before": before.cut, "after": after.cut, "line": after.cut_line},
        "reason": after.reason,
        "cwd": change.cwd,
        "launches": change.launches,
    }
