"""Tests in real editors. `make test-editors` installs the editors and builds the extension."""

import pytest

from tests.editors import vscode
from tests.support.trees import write


@pytest.fixture
def workspace(tmp_path_factory):
    """An empty repository. The path is short because VS Code puts a socket beside it."""
    return write(tmp_path_factory.mktemp("e"), {"shop/.git/": "", "home/": ""}) / "shop"


@pytest.fixture(scope="session")
def installation(tmp_path_factory):
    with vscode.installed(tmp_path_factory.mktemp("vscode")) as installation:
        yield installation
