import pytest

from agentreads.agents import BY_NAME
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Host, Launch
from tests.support.trees import write


@pytest.fixture
def loaded(repo):
    """Writes the files, and gives an agent with its load."""

    def load(name, files=None, cwd="."):
        write(repo, files or {})
        agent = BY_NAME[name]
        return agent, agent.load(Snapshot(), Launch(str(repo / cwd), Host(None, (), str(repo))))

    return load
