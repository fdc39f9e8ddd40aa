"""Which keystrokes are checked at once, and which wait for the next."""

import pytest

from agentreads.server.pacing import wait_before_check


@pytest.mark.parametrize(
    ("duration", "idle", "wait"),
    [
        pytest.param(0.005, 0, 0, id="a quick check never waits"),
        pytest.param(0.03, 0.15, 0, id="nor does a slower one after a typist's pause"),
        pytest.param(0.03, 0.001, 0.03, id="edits that queued up behind it wait"),
        pytest.param(0.2, 5, 0.2, id="one that would hold up the next key always waits"),
        pytest.param(2, 5, 0.3, id="but not for long"),
    ],
)
def test_a_check_waits_only_where_more_typing_may_overtake_it(duration, idle, wait):
    assert wait_before_check(duration, idle) == wait
