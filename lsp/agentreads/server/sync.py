"""Following the editor's buffers, and its news of the disk."""

from __future__ import annotations

import asyncio
import gc
import time

from lsprotocol import types

from agentreads.server.core import Server
from agentreads.server.documents import OpenFile
from agentreads.server.pacing import wait_before_check
from agentreads.server.uris import path_of


def register(server: Server) -> None:
    documents = server.documents
    last_checks: dict[str, tuple[float, float]] = {}  # When each began and ended, by URI.

    def publish(file: OpenFile) -> None:
        now = documents.open.get(file.uri)
        if now and (now.version, now.text) == (file.version, file.text):
            start = time.monotonic()
            gc.disable()  # A collection can wait until the answer is out, and most of its garbage is gone by then.
            try:
                server.publisher.publish_open(now, even_if_same=True)
            finally:
                gc.enable()
            last_checks[file.uri] = start, time.monotonic()
            server.analysis.tidy()

    def edited(file: OpenFile | None) -> None:
        if file is None:
            return
        server.background.request()
        start, end = last_checks.get(file.uri, (0, 0))
        if wait := wait_before_check(end - start, time.monotonic() - end):
            asyncio.get_running_loop().call_later(wait, publish, file)
        else:
            publish(file)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        edited(documents.put(item.uri, item.version, item.text))
        last_checks.pop(item.uri, None)  # The first check also reads the files around it.

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        edited(documents.change(params))

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        if path := documents.path_of(params.text_document.uri):
            server.background.disk_changed([path, server.analysis.fs.spellings.real(path)])
            documents.save(params.text_document.uri)
            server.background.request()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        last_checks.pop(params.text_document.uri, None)
        documents.close(params.text_document.uri)
        server.background.request()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def disk_changed(params: types.DidChangeWatchedFilesParams) -> None:
        paths = [path_of(change.uri, server.analysis.fs.spellings) for change in params.changes]
        server.background.disk_changed(filter(None, paths))
