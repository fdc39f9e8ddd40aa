"""`agentreads serve`: the language server, over standard input and output."""

from __future__ import annotations

import argparse

from agentreads.server.main import serve


def run(options: argparse.Namespace) -> int:
    return serve()
