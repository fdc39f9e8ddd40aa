"""`agentreads serve`: the language server, over standard input and output."""

from __future__ import annotations

import argparse
import sys

from agentreads.cli.errors import UsageError


def run(options: argparse.Namespace) -> int:
    if not sys.stdin:
        raise UsageError("standard input is closed: the server reads its requests from there")
    # asyncio does without it, and a server on a pipe has no use for OpenSSL's four megabytes.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    from agentreads.server.main import serve

    return serve()
