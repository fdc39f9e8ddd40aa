"""Findings as JSON. The fields are a contract, so each is written out: see schemas/check.schema.json."""

from __future__ import annotations

import argparse
import json

from agentreads.analysis.check import Report
from agentreads.cli.check.report import positions
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Fix
from agentreads.text.spans import Span


def render(fs: Snapshot, report: Report, options: argparse.Namespace) -> str:
    return json.dumps({"schema": 1, "findings": [_finding(fs, finding) for finding in report.findings]}) + "\n"


def _finding(fs: Snapshot, finding: Finding) -> dict[str, object]:
    return {
        "code": finding.code,
        "severity": finding.severity.label,
        "path": finding.path,
        "range": _range(fs, finding.path, finding.span),
        "message": finding.message,
        "agents": finding.agents,
        "related": [
            {"path": place.path, "range": _range(fs, place.path, place.span), "message": place.message}
            for place in finding.related
        ],
        "fixes": [_fix(fs, fix) for fix in finding.fixes],
    }


def _fix(fs: Snapshot, fix: Fix) -> dict[str, object]:
    return {
        "title": fix.title,
        "safe": fix.is_safe,
        "edits": [{"path": e.path, "range": _range(fs, e.path, e.span), "text": e.text} for e in fix.edits],
        "moves": [{"from": move.old, "to": move.new} for move in fix.moves],
        "creates": [
            *({"path": new.path, "text": new.text} for new in fix.creates),
            *({"path": new.path, "link": new.link} for new in fix.links),
        ],
    }


def _range(fs: Snapshot, path: str, span: Span) -> dict[str, dict[str, int]]:
    start, end = positions(fs, path, span)
    return {"start": {"line": start.line, "column": start.column}, "end": {"line": end.line, "column": end.column}}
