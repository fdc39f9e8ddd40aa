"""The Python in the win32-x64 package, under Wine."""

import subprocess
from urllib.parse import quote

import pytest

from tests.editors.packages import IMPORT_EVERYTHING, ISOLATED, python_in, unpack
from tests.editors.places import PROJECT
from tests.support.client import TIMEOUT, Client
from tests.support.trees import write


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    return unpack("win32-x64", tmp_path_factory.mktemp("package") / "Zoë's extensions")


def python(bundled, *arguments):
    return [PROJECT / "scripts/wine.sh", python_in(bundled, "win32-x64"), *ISOLATED, *arguments]


def test_no_module_was_trimmed_that_the_server_imports(bundled):
    script = bundled / "import_everything.py"
    script.write_text(IMPORT_EVERYTHING + "print(sys.platform)")
    command = python(bundled, f"Z:{script}", f"Z:{bundled}/libs")
    result = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=TIMEOUT)
    assert (result.returncode, result.stdout) == (0, "win32\n"), result.stderr


def test_it_serves_a_finding(bundled, workspace):
    def as_vscode_on_windows(path):
        return f"file:///z%3A{quote(str(path))}"

    write(workspace, {"AGENTS.md": "@gone.md\n"})
    command = python(bundled, f"Z:{bundled}/server.py")
    client = Client(workspace, command=command, options={"agents": ["radian"]}, spelling=as_vscode_on_windows)
    try:
        (published, *_) = client.wait(
            lambda: [params for params in client.heard("textDocument/publishDiagnostics") if params["diagnostics"]]
        )
        assert published["uri"].endswith("/shop/AGENTS.md")
        assert [finding["code"] for finding in published["diagnostics"]] == ["import-missing"]
        client.request("shutdown", None)
        client.notify("exit", None)
        assert client.process.wait(TIMEOUT) == 0
    finally:
        client.process.stdin.close()  # A signal would end only the script.
