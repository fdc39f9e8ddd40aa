"""Putting the server together, and running it."""

from __future__ import annotations

import gc
import logging
import sys
from typing import BinaryIO, cast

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
from agentreads.server.protocol import Input, is_fault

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
    logging.getLogger("pygls.protocol.json_rpc").addFilter(is_fault)
    source = Input(sys.stdin.buffer)
    server = Server(source)
    for handler in HANDLERS:
        handler.register(server)
    # Our records hold few cycles, and a full collection of a large workspace would stall a keystroke.
    gc.freeze()
    gc.set_threshold(2000, 5, 50_000)
    gc.enable()
    server.start_io(cast(BinaryIO, source))
    return 0 if server.was_shut_down else 1
