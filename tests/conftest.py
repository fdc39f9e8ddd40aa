import os
import shutil

import pytest

from agentreads.agents import AGENTS
from tests.support.author import Author
from tests.support.client import Client
from tests.support.in_process import nothing_logged
from tests.support.system import makes_links, skipping
from tests.support.trees import REPOSITORY, write


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home, so that no test depends on the machine's own agents."""
    folder = write(tmp_path_factory.mktemp("home"), {})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for name in ("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"):
        monkeypatch.delenv(name, raising=False)
    for name in (name for agent in AGENTS for name in agent.variables):
        monkeypatch.delenv(name, raising=False)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)  # Each later test lists the folder above, which is slow under Wine.


@pytest.fixture(autouse=True)
def _skip_what_the_system_cannot_make(tmp_path, home, monkeypatch):
    """After those two, for each of which pytest tries to make a link of its own."""
    if not makes_links():
        monkeypatch.setattr(os, "symlink", skipping("this system makes no symbolic links"))
    if not hasattr(os, "mkfifo"):
        monkeypatch.setattr(os, "mkfifo", skipping("this system has no FIFOs"), raising=False)


@pytest.fixture
def repo(tmp_path):
    """An empty repository, with a space and an accent in its path."""
    return write(tmp_path / "my répo", REPOSITORY)


@pytest.fixture
def author(repo):
    """Writes the files, and gives an `Author` who has opened the first. The test fails if an error was logged."""

    def start(files, *agents, **settings):
        settings = {key.replace("_", "-"): value for key, value in settings.items()}
        return Author(write(repo, files), {"agents": list(agents) or None, **settings}).open(next(iter(files)))

    with nothing_logged():
        yield start


@pytest.fixture
def editor():
    """Starts a `Client`. The test fails if its server logged anything that its `may_log` does not allow."""
    clients = []

    def start(*folders, **options):
        clients.append(Client(*folders, **options))
        return clients[-1]

    yield start
    for client in clients:
        client.stop()
    assert [entry for client in clients for entry in client.unexpected_log] == []
