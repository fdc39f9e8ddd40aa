"""What can be told of a platform's package without running it. VSIX_TARGETS names the platforms."""

import hashlib
import json
import os
import re
import subprocess
from pathlib import Path, PurePosixPath

import lief
import pytest

from tests.editors.packages import python_in, unpack
from tests.editors.places import built, host_target, package

TARGETS = os.environ.get("VSIX_TARGETS", host_target()).split()
CONDA = ".tools/cpython-3.14"
SUBDIRS = {
    "win32-x64": "win-64",
    "win32-arm64": "win-arm64",
    "darwin-x64": "osx-64",
    "darwin-arm64": "osx-arm64",
    "linux-x64": "linux-64",
    "linux-arm64": "linux-aarch64",
}
SYSTEM_LIBRARIES = {
    "linux": r"lib(c|m|dl|rt|util|pthread)\.so\.\d|ld-linux-.*",
    "darwin": r"/usr/lib/libSystem\.B\.dylib|/System/Library/Frameworks/.*",
    "win32": r"(api-ms-win-.*|kernel32|advapi32|bcrypt|iphlpapi|ole32|oleaut32|rpcrt4|user32|version|ws2_32)\.dll",
}


@pytest.fixture(scope="module", params=TARGETS)
def target(request):
    return request.param


@pytest.fixture(scope="module")
def bundled(target, tmp_path_factory):
    return unpack(target, tmp_path_factory.mktemp(target))


@pytest.fixture(scope="module")
def shipped(target):
    """By a file's name: its package on conda-forge, and the digest which that declares."""
    files = {}
    for path in built(f"{CONDA}/{SUBDIRS[target]}").glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        for entry in json.loads(Path(record["link"]["source"], "info/paths.json").read_bytes())["paths"]:
            if "/instrumented/" not in entry["_path"] and "/venv/" not in entry["_path"]:
                files[Path(entry["_path"]).name] = (f"{record['name']}-{record['version']}", entry.get("sha256"))
    return files


def binaries(folder):
    found = [path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc")]
    found = [path for path in found if path.read_bytes().startswith((b"\x7fELF", b"MZ", b"\xcf\xfa", b"\xca\xfe"))]
    assert found
    return found


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_it_is_small_and_marked_for_its_platform(target, bundled):
    assert package(target).stat().st_size < 25_000_000
    assert f'TargetPlatform="{target}"' in (bundled.parents[1] / "extension.vsixmanifest").read_text("utf-8")


def test_its_python_may_be_run(target, bundled):
    program = python_in(bundled, target)
    assert program in binaries(bundled / "python")
    assert target.startswith("win32") or program.stat().st_mode & 0o111 == 0o111


def test_every_binary_is_for_its_processor(target, bundled):
    expected = "ARM64" if target.endswith("arm64") else "X86_64"
    for path in binaries(bundled):
        slices = lief.MachO.parse(path) if target.startswith("darwin") else [lief.parse(path)]
        assert expected in [each.abstract.header.architecture.name for each in slices], path


def test_every_library_is_found_where_the_loader_looks(target, bundled):
    system = target.partition("-")[0]
    for path in binaries(bundled):
        binary = lief.parse(path)
        if system == "win32":
            folders = [bundled / "python", path.parent]
        elif system == "darwin":
            folders = [rpath.path.replace("@loader_path", str(path.parent)) for rpath in binary.rpaths]
        else:
            rpaths = [getattr(entry, "paths", []) for entry in binary.dynamic_entries]
            folders = [rpath.replace("$ORIGIN", str(path.parent)) for each in rpaths for rpath in each]
        inside = [folder for folder in map(Path, folders) if folder.resolve().is_relative_to(bundled.resolve())]
        present = {file.name.lower() for folder in inside for file in folder.glob("*")}
        for library in binary.libraries:
            name = getattr(library, "name", library)
            is_ours = str(PurePosixPath(name.removeprefix("@rpath/"))).lower() in present
            assert is_ours or re.fullmatch(SYSTEM_LIBRARIES[system], name, re.IGNORECASE), f"{path} needs {name}"


def test_every_binary_has_its_licence_and_is_unchanged_where_signatures_count(target, bundled, shipped):
    licensed = {path.parent.name for path in bundled.glob("python/licenses/*/*") if path.stat().st_size}
    for path in binaries(bundled / "python"):
        origin, declared = shipped[path.name]
        assert origin in licensed, path
        assert target.startswith("linux") or digest(path) == declared, path


def test_every_python_package_has_its_licence(bundled):
    distributions = list(bundled.glob("libs/*.dist-info"))
    assert len(distributions) > 5
    assert [each.name for each in distributions if not [*each.rglob("LICEN[CS]E*"), *each.rglob("COPYING*")]] == []
    assert "vscode-languageclient" in (bundled.parent / "dist/THIRD-PARTY-LICENSES.txt").read_text("utf-8")


def test_only_macos_has_a_compiled_dependency(target, bundled):
    compiled = [path.name for path in (bundled / "libs").rglob("*") if path.suffix in (".so", ".pyd")]
    assert compiled == ["_watchdog_fsevents.cpython-314-darwin.so"] * target.startswith("darwin")


def test_every_module_has_bytecode_of_this_version_that_ignores_times(bundled):
    ask = "import importlib.util; print(importlib.util.MAGIC_NUMBER.hex())"
    magic = bytes.fromhex(subprocess.check_output([built(f"{CONDA}/host/bin/python3"), "-c", ask], text=True))
    assert list(bundled.glob("python/licenses/python-3.14.*"))
    unchecked_hash = (1).to_bytes(4, "little")
    sources = [*bundled.glob("libs/**/*.py"), *bundled.glob("python/**/*.py")]
    assert len(sources) > 500
    for source in sources:
        bytecode = source.parent / f"__pycache__/{source.stem}.cpython-314.pyc"
        assert bytecode.read_bytes()[:8] == magic + unchecked_hash, source
