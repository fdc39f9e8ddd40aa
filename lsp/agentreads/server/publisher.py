"""Sending diagnostics, and taking them back."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lsprotocol import types

from agentreads.analysis.workspace import Scan
from agentreads.config.settings_file import read_settings_file
from agentreads.features.diagnostics import Mark, editor_marks, own_marks
from agentreads.model.finding import Finding, Severity
from agentreads.server.documents import Documents, OpenFile

SOURCE = "agentreads"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def diagnostic(documents: Documents, path: str, mark: Mark) -> types.Diagnostic:
    related = [types.DiagnosticRelatedInformation(documents.location(p.path, p.span), p.message) for p in mark.related]
    return types.Diagnostic(
        documents.range(path, mark.span),
        mark.message,
        _SEVERITIES[mark.severity],
        code=mark.code,
        source=SOURCE,
        tags=[types.DiagnosticTag.Unnecessary] if mark.is_lost_text else None,
        related_information=related or None,
    )


class Publisher:
    def __init__(self, documents: Documents, send: Callable[[types.PublishDiagnosticsParams], None]) -> None:
        self._documents = documents
        self._send = send
        self._shown: dict[str, list[types.Diagnostic]] = {}  # By URI; never an empty list.

    def publish_open(self, file: OpenFile, *, even_if_same: bool = False) -> None:
        """From the launches nearest to the file. The next scan adds what only others find."""
        workspace = self._documents.workspace
        findings = workspace.findings_in(file.path)
        mistakes = read_settings_file(workspace.fs, workspace.project_of(file.path).root).mistakes
        self._publish_to(file, own_marks(findings, mistakes), findings, even_if_same)

    def publish_scan(self, scan: Scan) -> Iterator[None]:
        """Open files first. It pauses after each file."""
        documents = self._documents
        marks = own_marks(scan.findings, scan.mistakes)
        served = set(documents.open)
        for file in reversed(list(documents.open.values())):
            self._publish_to(file, marks, scan.findings, False)
            yield
        for path, own in marks.items():
            if not documents.showing(path):
                served.add(uri := documents.uri_on_disk(path))
                self._publish(uri, [diagnostic(documents, path, mark) for mark in own])
                yield
        for uri in self._shown.keys() - served:
            self._publish(uri, [])
            yield

    def _publish_to(
        self, file: OpenFile, marks: dict[str, list[Mark]], found: list[Finding], even_if_same: bool
    ) -> None:
        own = [mark for path in dict.fromkeys((file.real, file.path)) for mark in marks.get(path, ())]
        own = own + editor_marks(found, file.real) if self._documents.is_current(file) else []
        diagnostics = [diagnostic(self._documents, file.path, mark) for mark in own]
        self._publish(file.uri, diagnostics, file.version, even_if_same)

    def _publish(
        self, uri: str, diagnostics: list[types.Diagnostic], version: int | None = None, even_if_same: bool = False
    ) -> None:
        if even_if_same or diagnostics != self._shown.get(uri, []):
            self._send(types.PublishDiagnosticsParams(uri, diagnostics, version))
        if diagnostics:
            self._shown[uri] = diagnostics
        else:
            self._shown.pop(uri, None)
