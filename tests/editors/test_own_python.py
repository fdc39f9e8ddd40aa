"""The Python in the package for this platform, with no editor. It runs on all three systems."""

import ast
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.editors.packages import IMPORT_EVERYTHING, ISOLATED, python_in, unpack
from tests.editors.places import host_target
from tests.support.client import Client
from tests.support.trees import write


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    return unpack(host_target(), tmp_path_factory.mktemp("package") / "Zoë's extensions")


def test_no_module_was_trimmed_that_the_server_imports(bundled):
    command = [python_in(bundled, host_target()), *ISOLATED, "-c", IMPORT_EVERYTHING, bundled / "libs"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")


def test_nor_one_that_it_imports_inside_a_function(bundled):
    nodes = [
        node for path in bundled.glob("libs/agentreads/**/*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    standard = [name for name in names if (top := name.split(".")[0]) in sys.stdlib_module_names and find_spec(top)]
    assert "tomllib" in standard
    subprocess.run([python_in(bundled, host_target()), *ISOLATED, "-c", f"import {', '.join(standard)}"], check=True)


def test_it_serves_a_finding_and_sees_the_disk_change(bundled, workspace):
    write(workspace, {"AGENTS.md": "@gone.md\n"})
    command = [python_in(bundled, host_target()), *ISOLATED, bundled / "server.py"]
    client = Client(workspace, command=command, options={"agents": ["radian"]})
    try:
        client.wait_for_codes(workspace / "AGENTS.md", "import-missing")
        write(workspace, {"gone.md": "Back again.\n"})
        client.wait_for_codes(workspace / "AGENTS.md")
        assert "Traceback" not in client.log
    finally:
        client.stop()
