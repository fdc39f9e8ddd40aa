import pytest

from tests.rules.fixture import Checker


@pytest.fixture
def check(repo, caplog):
    yield Checker(repo)
    assert caplog.get_records("call") == []  # A rule that crashes is only logged.
