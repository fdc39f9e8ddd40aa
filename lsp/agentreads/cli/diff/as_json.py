"""The differences as JSON. The fields are a contract, so each is written out: see schemas/diff.schema.json."""

from __future__ import annotations

import json

from agentreads.cli.diff.changes import Change, Comparison
from agentreads.text.secrets import redact


def render(comparison: Comparison) -> str:
    agents = [
        {
            "agent": each.agent.name,
            "tokens": {"before": each.tokens_before, "after": each.tokens_after},
            "changes": [_change(change) for change in each.changes],
        }
        for each in comparison.agents
    ]
    root, revision, commit, _, until = comparison
    data = {"schema": 1, "root": root, "revision": revision, "commit": commit, "until": until, "agents": agents}
    return json.dumps(data) + "\n"


def _change(change: Change) -> dict[str, object]:
    before, after = change.before, change.after
    return {
        "change": change.effect.value,
        "kind": change.kind,
        "path": redact(change.subject.path) or None,
        "name": change.subject.skill and redact(change.subject.skill),
        "tokens": {"before": before.tokens, "after": after.tokens},
        "cut": {"before": before.cut, "after": after.cut, "line": after.cut_line},
        "reason": redact(after.reason),
        "cwd": redact(change.cwd),
        "launches": change.launches,
        "published": change.is_published,
    }
