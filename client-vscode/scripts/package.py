"""Builds a .vsix in `dist/` for each target named: `universal`, which has no Python, or one of `targets.py`."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import textwrap
import traceback
from pathlib import Path

from conda_forge import UnavailableError, environment
from targets import PYTHON_VERSION, TARGETS, Target

CLIENT = Path(__file__).resolve().parents[1]
PROJECT = CLIENT.parent
UNIVERSAL = "universal"
_PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")

# Of the metadata, only the licences need to travel.
_UNWANTED = ("bin", "Scripts", "*.libs", "**/*.pyi", "*.dist-info/RECORD", "*.dist-info/direct_url.json")
# Compiled modules are optional in every dependency. The server uses only FSEvents, on macOS.
_COMPILED = ("*/**/*.so", "**/*.pyd")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=[UNIVERSAL, *TARGETS])
    names = parser.parse_args().targets
    (PROJECT / "dist").mkdir(exist_ok=True)
    failures = []
    with tempfile.TemporaryDirectory() as temporary:
        subprocess.run([*_PIP, "wheel", "--no-deps", "--wheel-dir", temporary, PROJECT], check=True)
        (wheel,) = Path(temporary).glob("*.whl")
        for name in names:
            output = PROJECT / "dist" / ("agentreads.vsix" if name == UNIVERSAL else f"agentreads-{name}.vsix")
            output.unlink(missing_ok=True)  # An old one must not pass for this build's.
            try:
                _build(name, wheel, Path(temporary, name), output)
            except Exception as error:
                failures.append(f"Not built: {name}\n{textwrap.indent(_reason(error), '    ')}")
            else:
                print(f"{output.relative_to(PROJECT)}: {output.stat().st_size / 1e6:.1f} MB", flush=True)
    if failures:
        sys.exit("\n".join(failures))


def _reason(error: Exception) -> str:
    if isinstance(error, subprocess.CalledProcessError):
        return (error.stderr or str(error)).strip()
    return str(error) if isinstance(error, UnavailableError) else "".join(traceback.format_exception(error)).strip()


def _build(name: str, wheel: Path, stage: Path, output: Path) -> None:
    target = TARGETS.get(name)
    bundled = stage / "bundled"
    _install_server(wheel, target, bundled / "libs")
    for folder in ("dist", "images", "syntaxes"):
        shutil.copytree(CLIENT / folder, stage / folder)
    for file in (CLIENT / "package.json", CLIENT / "README.md", PROJECT / "LICENSE"):
        shutil.copy(file, stage)
    for file in (CLIENT / "scripts/server.py", PROJECT / "schemas/settings.schema.json"):
        shutil.copy(file, bundled)
    (stage / "dist/THIRD-PARTY-LICENSES.txt").write_text(_client_licences(), "utf-8")
    if target:
        from interpreter import copy_interpreter  # It needs lief, which the universal package does without.

        copy_interpreter(target, bundled / "python")
        _compile(bundled)

    command = ["node", CLIENT / "node_modules/@vscode/vsce/vsce", "package", "--out", output, "--no-dependencies"]
    command += ["--allow-missing-repository", "--no-rewrite-relative-links"]
    if target:
        # vsce's search for secrets takes minutes over CPython. The universal package has all of our own files searched.
        command += ["--target", name, "--allow-package-all-secrets", "--allow-package-env-file"]
    subprocess.run(command, cwd=stage, check=True, capture_output=True, text=True)


def _install_server(wheel: Path, target: Target | None, libs: Path) -> None:
    """In a folder and not a zip file, so that any Python can cache bytecode beside the modules."""
    platform = (
        ["--platform", target.wheel_tag, "--python-version", PYTHON_VERSION, "--only-binary=:all:"] if target else []
    )
    command = [*_PIP, "install", "--no-compile", "--target", libs, *platform, wheel]
    subprocess.run(command, check=True, capture_output=True, text=True)
    for pattern in (*_UNWANTED, *_COMPILED, *([] if target else ["*.so"])):
        for path in list(libs.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _client_licences() -> str:
    """Of the npm packages that are compiled into the extension."""
    locked = json.loads((CLIENT / "package-lock.json").read_bytes())["packages"]
    folders = [CLIENT / path for path, entry in locked.items() if path and not entry.get("dev")]
    files = [next(folder.glob("[Ll][Ii][Cc][Ee][Nn]*")) for folder in folders]
    return "\n\n".join(f"{file.parent.name}\n\n{file.read_text('utf-8')}" for file in files)


def _compile(bundled: Path) -> None:
    """Bytecode is the same on every platform. Installing changes each file's time, so that must not be checked."""
    command = [environment() / "bin/python3", "-I", "-m", "compileall", "-q", "-j0", "-s", bundled]
    folders = [bundled / "libs", bundled / "python"]
    subprocess.run([*command, "--invalidation-mode=unchecked-hash", *folders], check=True)


if __name__ == "__main__":
    main()
