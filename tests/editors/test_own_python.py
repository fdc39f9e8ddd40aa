"""The Python in the package for this platform, with no editor. It runs on all three systems."""

import subprocess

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
