"""Puts the server and its dependencies in `bundled/`, as plain Python that runs on every platform."""

import shutil
import subprocess
import sys
from pathlib import Path

CLIENT = Path(__file__).resolve().parents[1]
PROJECT = CLIENT.parent
BUNDLED = CLIENT / "bundled"

# Compiled modules are optional in every dependency. Of the metadata, only the licences need to travel.
_UNWANTED = ("bin", "Scripts", "*.libs", "**/*.so", "**/*.pyd", "**/*.pyi", "**/__pycache__")
_UNWANTED += ("*.dist-info/RECORD", "*.dist-info/direct_url.json")


def main() -> None:
    shutil.rmtree(BUNDLED, ignore_errors=True)
    # A folder and not a zip file, so that Python can cache bytecode beside the modules.
    libs = BUNDLED / "libs"
    install = ["install", "--quiet", "--disable-pip-version-check", "--no-compile", "--target", libs, PROJECT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    for pattern in _UNWANTED:
        for path in list(libs.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    shutil.copy(CLIENT / "scripts/server.py", BUNDLED)
    shutil.copy(PROJECT / "schemas/settings.schema.json", BUNDLED)
    shutil.copy(PROJECT / "LICENSE", CLIENT)


if __name__ == "__main__":
    main()
