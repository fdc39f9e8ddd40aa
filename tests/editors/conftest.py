"""Tests in real editors. `make test-editors` installs the editors and builds the extension."""

import pytest

from tests.editors.places import host_target
from tests.support.trees import write


def _repository(tmp_path_factory):
    """The path is short because VS Code puts a socket beside it."""
    return write(tmp_path_factory.mktemp("e"), {"shop/.git/": "", "home/": ""}) / "shop"


@pytest.fixture
def workspace(tmp_path_factory):
    return _repository(tmp_path_factory)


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


@pytest.fixture(scope="module")
def shared_window(installation, tmp_path_factory, request):
    """On the module's PROJECT. A start takes longer than most tests."""
    from tests.editors import vscode

    with vscode.opened(installation, write(_repository(tmp_path_factory), request.module.PROJECT)) as window:
        yield window


@pytest.fixture
def window(shared_window, request):
    """With no editor open. A test may change only files that no other test of its module looks at."""
    from playwright.sync_api import expect

    yield shared_window
    shared_window.page.screenshot(path=shared_window.workspace.parent / f"{request.node.originalname}.png")
    shared_window.run("File: Save All Files")
    expect(shared_window.page.locator(".tab.dirty")).to_have_count(0)
    shared_window.run("View: Close All Editor Groups")
    expect(shared_window.page.locator(".tab")).to_have_count(0)
    assert shared_window.complaints() == []
