"""`agentreads serve`: the language server, over standard input and output."""

from __future__ import annotations

import argparse
import sys

from agentreads.cli.errors import UsageError
from agentreads.server.main import serve


def run(options: argparse.Namespace) -> int:
    if not sys.stdin:
        raise UsageError("standard input is closed: the server reads its requests from there")
    return serve()
