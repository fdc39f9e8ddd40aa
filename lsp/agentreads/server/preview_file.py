"""For an editor with no views of its own: code actions that write a preview or an answer to a file, and open it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from agentreads.agents import BY_NAME
from agentreads.features.views.focus import focus_on, is_foreign
from agentreads.features.views.skill_preview import SAMPLE_ARGUMENTS
from agentreads.server.core import ActionRequest, Server

KIND = "source.agentreads.preview"
COMMAND = "agentreads.openPreview"
WHY_KIND = "source.agentreads.why"
WHY_COMMAND = "agentreads.openWhy"


def register(server: Server) -> None:
    written: list[Path] = []

    def needs_files() -> bool:
        return not server.client_has_views and bool(server.capability("window.show_document.support"))

    def show(prefix: str, suffix: str, text: str) -> None:
        written.append(_write(prefix, suffix, text))
        server.window_show_document(types.ShowDocumentParams(written[-1].as_uri(), take_focus=True))

    def why_actions(request: ActionRequest) -> Iterator[types.CodeAction]:
        focus = focus_on(server.analysis, request.path) if needs_files() else None
        if focus and not is_foreign(server.analysis, focus):
            title = "Show the instructions for this file" if focus.opened else "Explain when this file loads"
            command = types.Command(title, WHY_COMMAND, arguments=[request.params.text_document.uri])
            yield types.CodeAction(title, WHY_KIND, command=command)

    def actions(request: ActionRequest) -> Iterator[types.CodeAction]:
        if not needs_files():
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
        show(f"what-{name}-reads-", ".md", preview.annotated(heading))

    @server.command(WHY_COMMAND)
    def open_why(uri: str) -> None:
        from agentreads.features.why.answer import answer_in
        from agentreads.features.why.lines import plain_text

        path = server.documents.path_of(uri)
        if path is None:
            raise JsonRpcInvalidParams("The argument is a file's URI.")
        with server.analysis.on_this_machine():
            show("why-", ".txt", plain_text(answer_in(server.analysis, path)))

    @server.feature(types.EXIT)
    def remove_files(params: None) -> None:
        for file in filter(Path.exists, written):
            file.chmod(0o600)  # Windows does not delete a read-only file.
            file.unlink()

    server.action_providers.extend([(KIND, actions), (WHY_KIND, why_actions)])


def _write(prefix: str, suffix: str, text: str) -> Path:
    """Always a new file, since an editor would go on showing an old one's buffer. Only its owner can read it."""
    import tempfile  # Slow to import.

    handle, path = tempfile.mkstemp(suffix, prefix)
    with open(handle, "w", encoding="utf-8", errors="replace", newline="") as file:
        file.write(text)
    os.chmod(path, 0o400)
    return Path(path)
