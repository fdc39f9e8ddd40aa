"""Findings as SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import argparse
import json
import os
import re
from pathlib import Path
from urllib.parse import quote

from agentreads import __version__
from agentreads.analysis.check import Report
from agentreads.cli.check.report import base_folder, positions, shown
from agentreads.files.paths import is_inside, relative
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Fix, Severity
from agentreads.rules import RULES
from agentreads.text.spans import Span

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note", Severity.HINT: "note"}
_ROOT = "%SRCROOT%"
_START = {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}

Json = dict[str, object]


def render(fs: Snapshot, report: Report, options: argparse.Namespace) -> str:
    findings = shown(report, options)
    codes = sorted({finding.code for finding in findings})
    results = _Results(fs, base_folder(fs, options))
    run = {
        "tool": {"driver": {"name": "agentreads", "version": __version__, "rules": [_rule(code) for code in codes]}},
        "originalUriBaseIds": {_ROOT: {"uri": Path(results.base).as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [results.result(finding, codes.index(finding.code)) for finding in findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(code: str) -> Json:
    rule = RULES[code]
    return {
        "id": code,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(" ".join(rule.manual.split("\n\n")[:2]).partition("|")[0].split())},
        "help": {"text": rule.manual, "markdown": rule.manual},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _message(text: str) -> Json:
    """In a message, brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


class _Results:
    def __init__(self, fs: Snapshot, base: str) -> None:
        self.fs = fs
        self.base = base

    def result(self, finding: Finding, rule_index: int) -> Json:
        return {
            "ruleId": finding.code,
            "ruleIndex": rule_index,
            "level": _LEVELS[finding.severity],
            "message": _message(finding.message),
            "locations": [self._location(finding.path, finding.span)],
            "relatedLocations": [
                {"id": number, **self._location(place.path, place.span), "message": _message(place.message)}
                for number, place in enumerate(finding.related, 1)
            ],
            # SARIF cannot say "rename" or "link".
            "fixes": [self._fix(fix) for fix in finding.fixes if not fix.moves and not fix.links],
            "properties": {"agents": finding.agents, "severity": finding.severity.label},
        }

    def _fix(self, fix: Fix) -> Json:
        changes = [
            {
                "artifactLocation": self._artifact(path),
                "replacements": [
                    {"deletedRegion": self._region(path, edit.span), "insertedContent": {"text": edit.text}}
                    for edit in sorted(fix.edits)
                    if edit.path == path
                ],
            }
            for path in dict.fromkeys(edit.path for edit in fix.edits)
        ]
        changes += [
            {
                "artifactLocation": self._artifact(path),
                "replacements": [{"deletedRegion": _START, "insertedContent": {"text": text}}],
            }
            for path, text in fix.creates
        ]
        return {"description": _message(fix.title), "artifactChanges": changes, "properties": {"safe": fix.is_safe}}

    def _location(self, path: str, span: Span) -> Json:
        return {"physicalLocation": {"artifactLocation": self._artifact(path), "region": self._region(path, span)}}

    def _artifact(self, path: str) -> Json:
        if is_inside(path, self.base):
            return {"uri": quote(os.fsencode(relative(path, self.base))), "uriBaseId": _ROOT}
        return {"uri": Path(path).as_uri()}

    def _region(self, path: str, span: Span) -> Json:
        start, end = positions(self.fs, path, span)
        return {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}
