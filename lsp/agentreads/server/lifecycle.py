"""Starting and stopping, and the workspace's folders."""

from __future__ import annotations

import asyncio
import os

from lsprotocol import types

from agentreads.analysis.workspace import Scan
from agentreads.server.core import Server
from agentreads.server.settings import EditorSettings
from agentreads.text.units import Unit

_CLIENT_CHECK = 3.0
NAME_YOUR_AGENTS = (
    "agentreads found no agent's traces here, so it reports for several agents alike. "
    'Name yours in its `agents` setting, or with agents = ["claude"] in agentreads.toml.'
)


def register(server: Server) -> None:
    settings = EditorSettings(server)
    folders: dict[str, None] = {}

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        encoding = server.workspace.position_encoding
        server.documents.unit = Unit(getattr(encoding, "value", encoding))
        uris = [folder.uri for folder in params.workspace_folders or ()] or [server.workspace.root_uri]
        folders.update(dict.fromkeys(filter(None, uris)))
        server.documents.set_folders(list(folders))
        settings.take_initial(params.initialization_options)
        if params.process_id and _is_alive(params.process_id):
            _exit_with(params.process_id)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        if server.capability("workspace.did_change_watched_files.dynamic_registration"):
            _ask_client_to_watch(server)
        settings.start()
        server.background.request()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configuration_changed(params: types.DidChangeConfigurationParams) -> None:
        settings.changed(params.settings)

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {server.documents.path_of(folder.uri) for folder in params.event.removed}
        kept = [uri for uri in folders if server.documents.path_of(uri) not in removed]
        folders.clear()
        folders.update(dict.fromkeys((*kept, *(folder.uri for folder in params.event.added))))
        server.documents.set_folders(list(folders))
        server.background.request()

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        server.was_shut_down = True

    has_told = False

    def tell_once(scan: Scan) -> None:
        nonlocal has_told
        if scan.lacks_agent_in_use and not has_told and not server.client_has_views:
            has_told = True
            server.window_show_message(types.ShowMessageParams(types.MessageType.Info, NAME_YOUR_AGENTS))

    server.background.after_scan.append(tell_once)


def _ask_client_to_watch(server: Server) -> None:
    """Beside our own watcher, never in its place: Helix accepts this, and reports only its own saves."""
    # Everything: a folder that is deleted or renamed is one event, with no file's name in it.
    options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
    registration = types.Registration("watch", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
    server.client_register_capability(types.RegistrationParams([registration]))


def _is_alive(process: int) -> bool:
    if os.name != "posix":
        return False  # There, signal 0 would end the process. The end of our input still tells.
    try:
        os.kill(process, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True


def _exit_with(process: int) -> None:
    """Our input does not end with the client if one of its children holds the pipe."""
    if not _is_alive(process):
        os._exit(1)
    asyncio.get_running_loop().call_later(_CLIENT_CHECK, _exit_with, process)
