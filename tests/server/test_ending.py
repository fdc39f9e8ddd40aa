"""The server ends when its client goes, whatever it is doing."""

import sys

import pytest

from tests.support.client import TIMEOUT
from tests.support.trees import write

# Each says when it has begun, and never ends.
HELD_UP = """
import asyncio, threading
from agentreads.cli.main import run
from agentreads.server.watcher import Watcher

async def thread(watcher):
    await asyncio.to_thread(threading.Event().wait)

async def task(watcher):
    while True:
        try:
            await watcher._wake.wait()
        except asyncio.CancelledError:
            pass
        watcher._wake.clear()

async def held_up(watcher):
    watcher._warn("Held up.")
    await {work}(watcher)

Watcher._run = held_up
run()
"""


@pytest.mark.parametrize("work", ["thread", "task"])
@pytest.mark.parametrize("says_exit", [True, False])
def test_it_waits_for_no_work_in_the_background(editor, repo, work, says_exit):
    command = (sys.executable, "-c", HELD_UP.format(work=work), "serve")
    client = editor(write(repo, {"AGENTS.md": "Hello.\n"}), options={"agents": ["radian"]}, command=command)
    client.wait(lambda: client.heard("window/showMessage"))

    if says_exit:
        client.notify("exit", None)
    else:
        client.process.stdin.close()

    assert client.process.wait(TIMEOUT) == 1
