"""A trimmed CPython: the program, the standard library less what the server never uses, and what those link to."""

import shutil
import subprocess
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import lief
from conda_forge import Package, environment, packages
from targets import PYTHON_VERSION, Target

_UNUSED = """
    __pycache__ __phello__ config-* instrumented site-packages test _test* _xx* xx* *_test
    ensurepip idlelib pydoc pydoc_data tkinter _tkinter turtle turtledemo unittest doctest venv _pyrepl
    curses _curses* readline dbm sqlite3 _sqlite3 _ssl _hashlib _uuid _bz2 _lzma _zstd _decimal
    xml xmlrpc pyexpat _elementtree wsgiref _codecs_* _remote_debugging _interp* _wmi winsound
""".split()  # noqa: SIM905
_NATIVE = (".so", ".pyd")
_PART_OF_THE_SYSTEM = {"ucrt"}  # Since Windows 10.


def copy_interpreter(target: Target, destination: Path) -> None:
    """For macOS and Windows no file is changed, so signatures hold."""
    available = [package for package in packages(target.subdir) if package.name not in _PART_OF_THE_SYSTEM]
    python = next(package for package in available if package.name == "python")
    used = {}
    for package, source, name in _files(target, python, available):
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(package.folder / source, destination / name)
        used[package.name] = package
    if target.subdir.startswith("linux-"):  # Debugging symbols are four fifths of these binaries.
        binaries = [destination / "bin/python3", *destination.rglob("*.so")]
        subprocess.run([environment() / "bin/llvm-strip", *binaries], check=True)
    for package in used.values():
        # CPython's own shared library is a package apart, under the same licence.
        licensed = python if package.name == "libpython" else package
        shutil.copytree(licensed.folder / "info/licenses", destination / f"licenses/{package.name}-{package.version}")


def _files(target: Target, python: Package, available: list[Package]) -> Iterator[tuple[Package, str, str]]:
    """Each file's package, its path there, and its path in the bundle."""
    program = "python.exe" if target.is_windows else f"bin/python{PYTHON_VERSION}"
    yield python, program, program if target.is_windows else "bin/python3"
    modules = [name for name in python.files if _is_wanted_module(target, name)]
    yield from ((python, name, name) for name in modules)

    # Windows looks beside the program. Elsewhere, each binary names lib/ by a relative path.
    folders = (".", "Library/bin") if target.is_windows else ("lib",)
    libraries = {
        path.name.lower(): (package, path)
        for package in available
        for path in map(PurePosixPath, package.files)
        if str(path.parent) in folders
    }
    binaries = [python.folder / name for name in (program, *modules) if name == program or name.endswith(_NATIVE)]
    while binaries:
        for needed in _linked_to(binaries.pop()):
            if not needed.startswith("/") and (found := libraries.pop(PurePosixPath(needed).name.lower(), None)):
                package, path = found
                yield package, str(path), str(PurePosixPath(folders[0], path.name))
                binaries.append(package.folder / path)


def _is_wanted_module(target: Target, name: str) -> bool:
    library = f"lib/python{PYTHON_VERSION}/"
    roots = ("Lib/", "DLLs/") if target.is_windows else (f"{library}lib-dynload/", library)
    root = next((root for root in roots if name.startswith(root)), None)
    if root is None or not name.endswith((".py", *_NATIVE)):
        return False
    module = name.removeprefix(root).partition("/")[0].removesuffix(".py")
    module = module.partition(".")[0] if name.endswith(_NATIVE) else module
    return not any(fnmatchcase(module, pattern) for pattern in _UNUSED)


def _linked_to(path: Path) -> list[str]:
    binary = lief.parse(path)  # Must outlive its list of libraries.
    return [getattr(library, "name", library) for library in binary.libraries]
