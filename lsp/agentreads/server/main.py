"""Putting the server together, and running it."""

from __future__ import annotations

import asyncio
import gc
import logging
import sys
from contextlib import suppress
from threading import Event
from typing import BinaryIO, cast

from pygls.io_ import StdinAsyncReader, StdoutWriter, run_async

from agentreads.server import (
    code_actions,
    completion,
    costs,
    fix_all,
    hover,
    lifecycle,
    navigation,
    refactors,
    rename,
    sync,
    views,
)
from agentreads.server.core import Server
from agentreads.server.protocol import Input, is_unexpected

# Each has `register(server)`. `code_actions` is last, since it announces the kinds that the others provide.
HANDLERS = (
    lifecycle,
    sync,
    hover,
    completion,
    navigation,
    rename,
    costs,
    refactors,
    fix_all,
    views,
    code_actions,
)


def serve() -> int:
    logging.basicConfig(stream=sys.stderr, level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)  # It warns of each request that is cancelled after its answer.
    logging.getLogger("pygls.workspace").setLevel(logging.CRITICAL)  # We keep the buffers ourselves.
    for name in ("pygls.protocol.json_rpc", "pygls.io_"):
        logging.getLogger(name).addFilter(is_unexpected)
    source = Input(sys.stdin.buffer)
    server = Server(source)
    for handler in HANDLERS:
        handler.register(server)
    # Our records hold few cycles, and a full collection of a large workspace would stall a keystroke.
    gc.freeze()
    gc.set_threshold(2000, 5, 50_000)
    gc.enable()
    _run(server, source)
    return 0 if server.was_shut_down else 1


def _run(server: Server, source: Input) -> None:
    """Until `exit`, or the end of the input. The caller then ends the process.

    `start_io` would wait for each task and thread first: for one that a dead drive holds up, and for ever for one whose
    cancellation Python 3.11's `wait_for` has swallowed.
    """
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    reader = StdinAsyncReader(cast(BinaryIO, source), server.thread_pool)
    messages = run_async(Event(), reader, server.protocol, error_handler=server.report_server_error)
    with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit):
        asyncio.new_event_loop().run_until_complete(messages)
