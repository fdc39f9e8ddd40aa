"""Tests in real editors. `make test-editors` installs the editors and builds the extension."""

import pytest

from tests.editors.places import host_target
from tests.support.trees import write


@pytest.fixture
def workspace(tmp_path_factory):
    """An empty repository. The path is short because VS Code puts a socket beside it."""
    return write(tmp_path_factory.mktemp("e"), {"shop/.git/": "", "home/": ""}) / "shop"


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    from tests.editors import vscode  # The tests of the packages need no Playwright.

    with vscode.chromium() as browser:
        yield lambda target=None: vscode.install(browser, tmp_path_factory.mktemp("vscode"), target)


@pytest.fixture(scope="session")
def installation(install):
    return install()


@pytest.fixture(scope="session")
def with_own_python(install):
    return install(host_target())
