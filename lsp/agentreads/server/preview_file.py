"""The preview for an editor with no view of its own: a code action that writes a file and has the editor open it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from agentreads.agents import BY_NAME
from agentreads.features.views.focus import focus_on
from agentreads.features.views.skill_preview import SAMPLE_ARGUMENTS
from agentreads.server.core import ActionRequest, Server

KIND = "source.agentreads.preview"
COMMAND = "agentreads.openPreview"


def register(server: Server) -> None:
    written: list[Path] = []

    def actions(request: ActionRequest) -> Iterator[types.CodeAction]:
        if server.client_has_views or not server.capability("window.show_document.support"):
            return
        focus = focus_on(server.analysis, request.path)
        agents = [agent for agent in focus.loads if agent.name in focus.in_use] or focus.loads
        for agent in agents:
            title = f"Show what {agent.title} reads"
            arguments = [request.params.text_document.uri, agent.name]
            yield types.CodeAction(title, KIND, command=types.Command(title, COMMAND, arguments=arguments))

    @server.command(COMMAND)
    def open_preview(uri: str, name: str) -> None:
        path = server.documents.path_of(uri)
        if path is None or name not in BY_NAME:
            raise JsonRpcInvalidParams("The arguments are a file's URI and an agent's name.")
        with server.analysis.on_this_machine():
            focus, agent = focus_on(server.analysis, path), BY_NAME[name]
        load = focus.load_of(agent)
        preview = focus.preview(agent, load, SAMPLE_ARGUMENTS)
        heading = f"{agent.title}, started in {focus.folder_name(load.launch.cwd)}: {preview.summary}"
        written.append(_write(name, preview.annotated(heading)))
        server.window_show_document(types.ShowDocumentParams(written[-1].as_uri(), take_focus=True))

    @server.feature(types.EXIT)
    def remove_files(params: None) -> None:
        for file in filter(Path.exists, written):
            file.chmod(0o600)  # Windows does not delete a read-only file.
            file.unlink()

    server.action_providers.append((KIND, actions))


def _write(name: str, text: str) -> Path:
    """Always a new file, since an editor would go on showing an old one's buffer. Only its owner can read it."""
    import tempfile  # Slow to import.

    handle, path = tempfile.mkstemp(".md", f"what-{name}-reads-")
    with open(handle, "w", encoding="utf-8", errors="replace", newline="") as file:
        file.write(text)
    os.chmod(path, 0o400)
    return Path(path)
