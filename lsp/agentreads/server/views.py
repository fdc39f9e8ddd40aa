"""The `agentreads/...` requests, as docs/protocol.md describes them."""

from __future__ import annotations

from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from agentreads.agents import AGENTS, BY_NAME
from agentreads.analysis.arrival.reasons import State
from agentreads.analysis.projects.audience import Use
from agentreads.analysis.projects.project import Project
from agentreads.analysis.workspace import Scan
from agentreads.config.settings import unknown
from agentreads.features.views.focus import Focus, focus_on, is_foreign
from agentreads.features.views.places import Location
from agentreads.features.views.skill_preview import SAMPLE_ARGUMENTS
from agentreads.features.views.status import fraction
from agentreads.features.views.tree import Node, NodeKind
from agentreads.model.agent import Agent
from agentreads.server import preview_file
from agentreads.server.core import Server
from agentreads.server.params import flag_param, text_param
from agentreads.server.uris import path_of

Json = dict[str, Any]


def register(server: Server) -> None:
    # Params are `Any`: pygls would take `object` as a request for the server itself.
    answers = _Answers(server)

    @server.feature("agentreads/agents")
    def on_agents(params: Any) -> list[Json]:
        focus = answers.focus(params)
        return [_agent(focus, agent) for agent in AGENTS] if focus else []

    @server.feature("agentreads/folders")
    def on_folders(params: Any) -> list[Json]:
        focus = answers.focus(params)
        return [answers.folder(focus, folder) for folder in focus.launch_folders()] if focus else []

    @server.feature("agentreads/status")
    def on_status(params: Any) -> Json | None:
        focus = answers.focus(params)
        return _status(focus) if focus else None

    @server.feature("agentreads/tree")
    def on_tree(params: Any) -> Json | None:
        with server.analysis.on_this_machine():
            focus, from_root = answers.focus(params), flag_param(params, "fromRoot")
            return answers.tree(focus, from_root) if focus and not is_foreign(server.analysis, focus) else None

    @server.feature("agentreads/preview")
    def on_preview(params: Any) -> Json | None:
        with server.analysis.on_this_machine():
            focus = answers.focus(params)
            return answers.preview(focus, params) if focus else None

    @server.feature("agentreads/why")
    def on_why(params: Any) -> Json | None:
        with server.analysis.on_this_machine():
            uri, is_compact = text_param(params, "uri"), flag_param(params, "compact")
            path = server.documents.path_of(uri) if uri else None
            return answers.why(path, is_compact) if path else None

    def tell_of_change(scan: Scan) -> None:
        if server.client_has_views:
            server.protocol.notify("agentreads/didChange", {})

    server.background.after_scan.append(tell_of_change)
    preview_file.register(server)


def _agent(focus: Focus, agent: Agent) -> Json:
    return {"name": agent.name, "title": agent.title, "inUse": agent.name in focus.in_use}


def _status(focus: Focus) -> Json | None:
    status = focus.status()
    if status is None:
        return None
    agents = [{"title": standing.agent.title, "detail": standing.detail} for standing in status.standings]
    return {"agent": status.agent.name, "text": status.text, "level": status.level.value, "agents": agents}


class _Answers:
    def __init__(self, server: Server) -> None:
        self._server = server

    def focus(self, params: object) -> Focus | None:
        workspace, uri = self._server.analysis, text_param(params, "uri")
        path = self._server.documents.path_of(uri) if uri else next(iter((*workspace.folders, *workspace.open)), None)
        return focus_on(workspace, path) if path else None

    def folder(self, focus: Focus, folder: str) -> Json:
        return {"uri": self._server.documents.uri_on_disk(folder), "name": focus.folder_name(folder)}

    def tree(self, focus: Focus, from_root: bool) -> Json:
        folder = focus.start_folder(from_root)
        loads = [
            {
                "agent": agent.name,
                "inUse": agent.name in focus.in_use,
                "root": self._node(focus.tree(agent, folder)),
            }
            for agent in focus.agents
        ]
        file = self._file(focus.project, focus.opened) if focus.opened else None
        return {"folder": self.folder(focus, folder), "file": file, "loads": loads}

    def why(self, path: str, is_compact: bool) -> Json:
        from agentreads.features.why.answer import answer_in
        from agentreads.features.why.lines import plain_text

        found = answer_in(self._server.analysis, path)
        question = found.question
        agents = [
            {
                "agent": each.agent.name,
                "inUse": each.use is Use.IN_USE,
                "reads": each.verdict.reads.value,
                "reason": each.reason,
                "brings": [self._file(question.project, path) for path in each.told.brings],
            }
            for each in sorted(found.agents, key=lambda each: each.use)
        ]
        return {
            "file": self._file(question.project, question.path),
            "agents": agents,
            "text": plain_text(found, is_compact),
        }

    def _file(self, project: Project, path: str) -> Json:
        return {"uri": self._server.documents.uri_of(path), "name": project.site.short(path)}

    def preview(self, focus: Focus, params: object) -> Json:
        name, folder, arguments = (text_param(params, key) for key in ("agent", "folder", "arguments"))
        if name is not None and name not in BY_NAME:
            raise JsonRpcInvalidParams(unknown("agent", name, BY_NAME))
        agent = BY_NAME[name] if name else focus.likely_agent()
        load = focus.started(agent, _real_folder(focus, folder)) if folder else focus.load_of(agent)
        arguments = SAMPLE_ARGUMENTS if arguments is None else arguments
        preview = focus.preview(agent, load, arguments)
        return {
            "agent": _agent(focus, agent),
            "folder": self.folder(focus, load.launch.cwd),
            "arguments": arguments if focus.is_skill else None,
            "summary": preview.summary,
            "text": preview.text,
            "marks": [
                {"line": mark.line, "kind": mark.kind.value, "label": mark.label, "target": self._target(mark.target)}
                for mark in preview.marks
            ],
            "runs": [
                {"line": run.line, "length": run.length, "depth": run.depth, "target": self._target(run.target)}
                for run in preview.runs
            ],
        }

    def _node(self, node: Node) -> Json:
        # A tree is narrow, so a row has the one thing that matters most, and its tooltip has the rest.
        is_plain = node.fate.state is State.LOADED and node.kind not in (NodeKind.SKILLS, NodeKind.SUBAGENTS)
        description = (is_plain and node.amounts) or node.explanation
        if node.cause:
            description = f"{node.cause} · {description}"
        budget = f"Budget: {fraction(node.usage)}" if node.usage else ""
        return {
            "kind": node.kind.value,
            "label": node.label,
            "state": node.fate.state.value,
            "description": description,
            "tooltip": "\n".join(filter(None, (node.label, node.cause, node.amounts, budget, node.explanation))),
            "target": self._target(node.target),
            "children": [self._node(child) for child in node.children],
        }

    def _target(self, target: Location | None) -> Json | None:
        return {"uri": self._server.documents.uri_of(target.path), "line": target.line} if target else None


def _real_folder(focus: Focus, uri: str) -> str:
    path = path_of(uri, focus.fs.spellings)
    if path is None or not focus.fs.entry(path).is_folder:
        raise JsonRpcInvalidParams("`folder` must be the URI of a folder.")
    return focus.fs.identity(path)
