import os
from pathlib import Path

import pytest

from agentreads.agents import BY_NAME
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Host, Launch


@pytest.fixture
def repo(tmp_path):
    root = Path(os.path.realpath(tmp_path)) / "repo"
    (root / ".git").mkdir(parents=True)
    return root


@pytest.fixture
def loaded(repo):
    """Writes the files, and gives an agent with its load."""

    def load(name, files=None, cwd="."):
        for path, text in (files or {}).items():
            (repo / path).parent.mkdir(parents=True, exist_ok=True)
            (repo / path).write_bytes(text.encode())
        agent = BY_NAME[name]
        return agent, agent.load(Snapshot(), Launch(str(repo / cwd), Host(None, (), str(repo))))

    return load
