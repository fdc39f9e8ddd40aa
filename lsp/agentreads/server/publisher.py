"""Sending diagnostics, and taking them back."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lsprotocol import types

from agentreads.analysis.workspace import Scan
from agentreads.features.diagnostics import Diagnostic, editor_diagnostics, own_diagnostics
from agentreads.model.finding import Finding, Severity
from agentreads.server.documents import Documents, OpenFile
from agentreads.server.uris import name_in

SOURCE = "agentreads"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def to_lsp(documents: Documents, path: str, diagnostics: list[Diagnostic]) -> list[types.Diagnostic]:
    ranges = documents.ranges(path, [diagnostic.span for diagnostic in diagnostics]) if diagnostics else []
    return [_placed(documents, diagnostic, where) for diagnostic, where in zip(diagnostics, ranges, strict=True)]


def _placed(documents: Documents, diagnostic: Diagnostic, where: types.Range) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(documents.location(p.path, p.span), p.message) for p in diagnostic.related
    ]
    return types.Diagnostic(
        where,
        diagnostic.message,
        _SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source=SOURCE,
        tags=[types.DiagnosticTag.Unnecessary] if diagnostic.is_lost_text else None,
        related_information=related or None,
    )


class Publisher:
    """Clients tell files apart by URI, by path, or (Neovim) with links resolved. Each must end up right."""

    def __init__(self, documents: Documents, send: Callable[[types.PublishDiagnosticsParams], None]) -> None:
        self._documents = documents
        self._send = send
        self._shown: dict[str, types.PublishDiagnosticsParams] = {}  # By `name_in`; never with no diagnostics.
        self._reals: dict[str, str] = {}  # Of the same names, when they were last sent.
        self._last_checked: object = None  # The open file that was last checked by itself, and the workspace's state.

    def publish_open(self, file: OpenFile, *, even_if_same: bool = False) -> None:
        """From the launches nearest to the file. The next scan adds what only others find."""
        workspace = self._documents.workspace
        checked = (file, workspace.state())
        if checked == self._last_checked and not even_if_same:
            return
        with self._documents.serving(file.uri):
            findings = workspace.findings_in(file.path)
            errors = workspace.errors_in(workspace.project_of(file.path))
            self._publish_to(file, own_diagnostics(findings, errors), findings, even_if_same)
        self._last_checked = checked

    def publish_scan(self, scan: Scan) -> Iterator[None]:
        """Open files first. It pauses after each file."""
        documents = self._documents
        self._last_checked = None
        by_path = own_diagnostics(scan.findings, scan.errors)
        served, covered = set(), set()
        for file in reversed(list(documents.open.values())):
            served.add(name_in(file.uri))
            covered.add(file.path)
            if documents.is_current(file):
                covered.add(file.real)
                with documents.serving(file.uri):
                    self._publish_to(file, by_path, scan.findings, False)
            elif fork := documents.fork_for(file):
                its_own = yield from documents.workspace.scan_in(fork)
                with documents.serving(file.uri):
                    self._publish_to(file, own_diagnostics(its_own.findings, its_own.errors), its_own.findings, False)
            else:
                self.publish_open(file)
            yield
        for path, own in by_path.items():
            if path not in covered and (name := name_in(uri := documents.uri_on_disk(path))) not in served:
                served.add(name)
                diagnostics = to_lsp(documents, path, own)
                if self._publish(uri, real := documents.workspace.fs.identity(path), diagnostics):
                    self._send_again([name_in(file.uri) for file in documents.showing(real)])
                yield
        for name in self._shown.keys() - served:
            reals = (self._reals[name], documents.workspace.fs.identity(name))
            self._publish(self._shown[name].uri, reals[0], [])
            self._send_again([other for other, real in self._reals.items() if real in reals and other in served])
            yield

    def _publish_to(
        self, file: OpenFile, by_path: dict[str, list[Diagnostic]], found: list[Finding], even_if_same: bool
    ) -> None:
        own = [diagnostic for path in dict.fromkeys((file.real, file.path)) for diagnostic in by_path.get(path, ())]
        own += editor_diagnostics(found, file.real)
        self._publish(file.uri, file.real, to_lsp(self._documents, file.path, own), file.version, even_if_same)

    def _publish(
        self,
        uri: str,
        real: str,
        diagnostics: list[types.Diagnostic],
        version: int | None = None,
        even_if_same: bool = False,
    ) -> bool:
        """Returns whether anything was sent."""
        name, params = name_in(uri), types.PublishDiagnosticsParams(uri, diagnostics, version)
        before = self._shown.pop(name, None) or types.PublishDiagnosticsParams(uri, [])
        if diagnostics:
            self._shown[name], self._reals[name] = params, real
        else:
            self._reals.pop(name, None)
        if before.uri != uri:  # First, or it would wipe the new ones where both spellings are one file.
            self._send(types.PublishDiagnosticsParams(before.uri, []))
        elif diagnostics == before.diagnostics and not even_if_same:
            return False
        self._send(params)
        return True

    def _send_again(self, names: list[str]) -> None:
        """What was just sent under another name of the same file may have replaced these. Open files go last."""
        for params in sorted(filter(None, map(self._shown.get, names)), key=lambda params: params.version is not None):
            self._send(params)
