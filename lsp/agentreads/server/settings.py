"""The editor's settings: `initializationOptions`, under the `agentreads` section of its configuration."""

from __future__ import annotations

import os
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from agentreads.analysis.projects.project import project_root
from agentreads.config.settings import EDITOR_KEYS, Settings, parse_settings, with_last_good
from agentreads.config.settings_file import why_no_launch
from agentreads.server.core import Server
from agentreads.text.wording import excerpt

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
        complaint = " ".join([*(error.message for error in errors), *self._missing_folders(settings)])
        if complaint and complaint != self._complaint:
            self._server.warn(f"agentreads skips a mistake in the editor's settings, and the rest hold. {complaint}")
        self._complaint = complaint
        analysis = self._server.analysis
        analysis.settings = with_last_good(settings, [error.keys for error in errors], analysis.settings)

    def _missing_folders(self, settings: Settings) -> Iterator[str]:
        """Their values stay, since a folder may be yet to come. One launch folder need not be in every project."""
        if settings.home and not os.path.isdir(os.path.expanduser(settings.home)):
            yield f"`home`: `{excerpt(settings.home)}` is not a folder."
        fs = self._server.analysis.fs
        roots = [project_root(fs, folder) for folder in self._server.analysis.folders]
        for folder in settings.launch_folders:
            reasons = [why_no_launch(fs, root, folder) for root in roots]
            if reasons and all(reasons):
                yield f"`launch-folders`: {reasons[0]}"


def _values(section: object) -> dict[str, Any]:
    if isinstance(section, dict) and SECTION in section:
        section = section[SECTION]
    # Lua cannot tell an empty table from an empty list.
    return {k: None if v in ([], {}) else v for k, v in section.items()} if isinstance(section, dict) else {}
