"""Where `make test-editors` puts things."""

from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def built(path):
    found = PROJECT / path
    if not found.exists():
        raise FileNotFoundError(f"{path} is missing: run `make editor-tools vsix`")
    return found
