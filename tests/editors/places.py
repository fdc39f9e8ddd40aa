"""Where `make test-editors` puts things."""

import platform
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def built(path):
    found = PROJECT / path
    if not found.exists():
        raise FileNotFoundError(f"{path} is missing: `make test-editors` or `make vsix-all` makes it")
    return found


def package(target=None):
    return built(f"dist/agentreads-{target}.vsix" if target else "dist/agentreads.vsix")


def host_target():
    return f"{sys.platform}-{'arm64' if platform.machine().lower() in ('arm64', 'aarch64') else 'x64'}"
