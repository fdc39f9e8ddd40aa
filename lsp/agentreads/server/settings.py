"""The editor's settings: `initializationOptions`, under the `agentreads` section of its configuration."""

from __future__ import annotations

from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from agentreads.config.settings import EDITOR_KEYS, parse_settings, with_last_good
from agentreads.server.core import Server

SECTION = "agentreads"


class EditorSettings:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._initial: dict[str, Any] = {}
        self._complaint = ""

    def take_initial(self, options: object) -> None:
        self._initial = _values(options)
        self._apply(self._initial)

    def start(self) -> None:
        if self._server.capability("workspace.did_change_configuration.dynamic_registration"):
            method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
            options = types.DidChangeConfigurationRegistrationOptions(SECTION)
            self._server.client_register_capability(
                types.RegistrationParams([types.Registration(method, method, options)])
            )
        self._ask()

    def changed(self, settings: object) -> None:
        """Some clients send the values, and others only the news that they changed."""
        if isinstance(settings, dict) and (SECTION in settings or not settings.keys().isdisjoint(EDITOR_KEYS)):
            self._take(settings)
        else:
            self._ask()

    def _ask(self) -> None:
        def answered(reply: Future[Any]) -> None:
            if not reply.cancelled() and not reply.exception() and reply.result():
                self._take(reply.result()[0])

        if self._server.capability("workspace.configuration"):
            params = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            self._server.workspace_configuration(params).add_done_callback(answered)

    def _take(self, section: object) -> None:
        values, before = _values(section), self._server.analysis.settings
        # A key that the configuration has once set is its to unset.
        self._initial = {key: value for key, value in self._initial.items() if key not in values}
        self._apply(self._initial | values)
        if self._server.analysis.settings != before:
            self._server.background.request()

    def _apply(self, values: dict[str, Any]) -> None:
        settings, errors = parse_settings(values, EDITOR_KEYS)
        complaint = " ".join(error.message for error in errors)
        if complaint and complaint != self._complaint:
            self._server.warn(f"agentreads skips a mistake in the editor's settings, and the rest hold. {complaint}")
        self._complaint = complaint
        analysis = self._server.analysis
        analysis.settings = with_last_good(settings, [error.keys for error in errors], analysis.settings)


def _values(section: object) -> dict[str, Any]:
    if isinstance(section, dict) and SECTION in section:
        section = section[SECTION]
    # Lua cannot tell an empty table from an empty list.
    return {k: None if v in ([], {}) else v for k, v in section.items()} if isinstance(section, dict) else {}
