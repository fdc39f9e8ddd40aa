"""CPython and its libraries, as conda-forge ships them."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from targets import PYTHON_VERSION

_FOLDER = (Path(__file__).resolve().parents[2] / ".tools").resolve() / f"cpython-{PYTHON_VERSION}"
# The solver cannot ask another system for its version. These are the oldest on which VS Code runs.
_SYSTEMS = {"CONDA_OVERRIDE_OSX": "11.0", "CONDA_OVERRIDE_GLIBC": "2.28", "CONDA_OVERRIDE_WIN": "10"}


class UnavailableError(Exception):
    """The message says what is lacking."""


class Package(NamedTuple):
    name: str
    version: str
    folder: Path
    files: list[str]


def environment(subdir: str | None = None) -> Path:
    """For a platform, or else with the tools that build on this machine. It is created at the first use."""
    prefix = _FOLDER / (subdir or "host")
    stamp = prefix / ".installed"
    if not stamp.exists():
        shutil.rmtree(prefix, ignore_errors=True)
        if not (conda := os.environ.get("CONDA")):
            raise UnavailableError("Install micromamba, mamba or conda: Python comes from conda-forge.")
        command = [conda, "create", "--yes", "--prefix", prefix, "--override-channels"]
        command += ["--channel", "conda-forge", *(["--platform", subdir] if subdir else [])]
        with_gil = f"python={PYTHON_VERSION}.*=*_cp{PYTHON_VERSION.replace('.', '')}"
        variables = os.environ | {"CONDA_PKGS_DIRS": str(_FOLDER / "packages")} | (_SYSTEMS if subdir else {})
        command += [with_gil] if subdir else [with_gil, "llvm-tools"]
        result = subprocess.run(command, env=variables, capture_output=True, text=True)
        if result.returncode:
            lack = f"conda-forge gave no Python {PYTHON_VERSION} for {subdir or 'this machine'}:"
            raise UnavailableError(f"{lack}\n{result.stderr.strip()}")
        stamp.touch()
    return prefix


def packages(subdir: str) -> list[Package]:
    """In conda's cache. An environment's copies have its path written into them, which voids a macOS signature."""
    found = []
    for path in sorted(environment(subdir).glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        folder = Path(record["link"]["source"])
        files = [entry["_path"] for entry in json.loads((folder / "info/paths.json").read_bytes())["paths"]]
        found.append(Package(record["name"], record["version"], folder, files))
    return found
